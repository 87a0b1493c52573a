#include "engine/storage/store_options.h"

#include <cstdarg>
#include <memory>
#include <utility>
#include <vector>

#include "engine/storage/keys.h"
#include "engine/storage/read_failures.h"
#include "rocksdb/cache.h"
#include "rocksdb/env.h"
#include "rocksdb/filter_policy.h"
#include "rocksdb/listener.h"
#include "rocksdb/slice_transform.h"
#include "rocksdb/sst_partitioner.h"
#include "rocksdb/table.h"
#include "rocksdb/version.h"

namespace hivebase::engine {
namespace {

// Writing RocksDB's info log would take most of the time of an open.
class SilentLogger final : public rocksdb::Logger {
 public:
  SilentLogger() : Logger(rocksdb::InfoLogLevel::NUM_INFO_LOG_LEVELS) {}
  void LogHeader(const char* /*format*/, va_list /*arguments*/) override {}
  void Logv(const char* /*format*/, va_list /*arguments*/) override {}
  void Logv(rocksdb::InfoLogLevel /*level*/, const char* /*format*/,
            va_list /*arguments*/) override {}
};

// RocksDB would resume by itself once a full disk has room. 7.8 can then go on with the log that
// failed, which in Debian's build fails an assertion.
class StayStopped final : public rocksdb::EventListener {
 public:
  void OnErrorRecoveryBegin(rocksdb::BackgroundErrorReason /*reason*/, rocksdb::Status /*error*/,
                            bool* auto_recovery) override {
    *auto_recovery = false;
  }
};

thread_local const StoreOptionsScope* current_options_scope = nullptr;

template <typename... Arguments>
rocksdb::Status OpenWith(std::unique_ptr<rocksdb::DB>& db, const Arguments&... arguments) {
#if ROCKSDB_MAJOR >= 10
  return rocksdb::DB::Open(arguments..., &db);
#else
  rocksdb::DB* opened = nullptr;
  rocksdb::Status status = rocksdb::DB::Open(arguments..., &opened);
  db.reset(opened);
  return status;
#endif
}

}  // namespace

StoreOptionsScope::StoreOptionsScope(std::function<void(rocksdb::Options&)> adjust)
    : adjust_(std::move(adjust)), outer_(std::exchange(current_options_scope, this)) {}

StoreOptionsScope::~StoreOptionsScope() { current_options_scope = outer_; }

rocksdb::Options StoreOptions() {
  rocksdb::BlockBasedTableOptions table;
  // Newer releases default to a version that 7.8 cannot read.
  table.format_version = 5;
  // Distributions build RocksDB without the CRC32 instructions.
  table.checksum = rocksdb::kXXH3;
  table.block_size = size_t{16} << 10;
  table.block_restart_interval = 4;
  table.data_block_index_type = rocksdb::BlockBasedTableOptions::kDataBlockBinaryAndHash;
  // With a protected pool, blocks of files that a compaction has deleted would hold half the cache.
  table.block_cache =
      rocksdb::NewLRUCache(kBlockCacheBytes, /*num_shard_bits=*/2, /*strict_capacity_limit=*/false,
                           /*high_pri_pool_ratio=*/0);
  table.filter_policy.reset(rocksdb::NewBloomFilterPolicy(10));

  rocksdb::Options options;
  // Like RocksDB's default Env, whose threads it shares, it lasts as long as the process.
  static rocksdb::Env* const env =
      rocksdb::NewCompositeEnv(NotingReadFailures(rocksdb::FileSystem::Default())).release();
  options.env = env;
  options.create_if_missing = true;
  options.create_missing_column_families = true;
  options.table_factory.reset(rocksdb::NewBlockBasedTableFactory(table));
  options.compression = rocksdb::kNoCompression;
  options.level_compaction_dynamic_level_bytes = true;
  // A file that held both the last table and the catalog would overlap every new table, whose own
  // files would then have to be rewritten with it.
  options.sst_partitioner_factory = rocksdb::NewSstPartitionerFixedPrefixFactory(1);
  // An overwrite alternates between heads and logs. With a place remembered in each, the memtable
  // need not search for either.
  options.memtable_insert_with_hint_prefix_extractor.reset(
      rocksdb::NewFixedPrefixTransform(kSpacePrefixBytes));
  // Leaves little to wait for when a full log is synced.
  options.wal_bytes_per_sync = size_t{1} << 20;
  // A column family with few writes would otherwise keep a gigabyte of logs for a crash to replay.
  options.max_total_wal_size = uint64_t{256} << 20;
  options.info_log = std::make_shared<SilentLogger>();
  options.listeners.push_back(std::make_shared<StayStopped>());
  // Each table file would otherwise carry the machine's name.
  options.db_host_id.clear();
  options.stats_dump_period_sec = 0;
  options.stats_persist_period_sec = 0;
  // Each open would otherwise start 15 threads.
  options.max_file_opening_threads = 1;
  options.table_cache_numshardbits = 2;
  if (current_options_scope != nullptr) current_options_scope->adjust_(options);
  return options;
}

rocksdb::Status OpenRocksDb(const rocksdb::Options& options, const std::string& path,
                            std::unique_ptr<rocksdb::DB>& db) {
  return OpenWith(db, options, path);
}

rocksdb::Status OpenRocksDb(const rocksdb::Options& options, const std::string& path,
                            std::unique_ptr<rocksdb::DB>& db,
                            std::unique_ptr<rocksdb::ColumnFamilyHandle>& history) {
  rocksdb::ColumnFamilyOptions history_options = options;
  // No write asks whether a run exists.
  history_options.memtable_prefix_bloom_size_ratio = 0;
  const std::vector<rocksdb::ColumnFamilyDescriptor> families = {
      {rocksdb::kDefaultColumnFamilyName, options}, {"history", history_options}};
  std::vector<rocksdb::ColumnFamilyHandle*> handles;
  rocksdb::Status status = OpenWith(db, rocksdb::DBOptions(options), path, families, &handles);
  if (!status.ok()) return status;
  history.reset(handles[1]);
  return db->DestroyColumnFamilyHandle(handles[0]);
}

}  // namespace hivebase::engine
