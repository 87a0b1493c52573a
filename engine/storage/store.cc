#include "engine/storage/store.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/base/status_macros.h"
#include "engine/storage/cursor.h"
#include "engine/storage/garbage.h"
#include "engine/storage/ingestion.h"
#include "engine/storage/keys.h"
#include "engine/storage/log_syncer.h"
#include "engine/storage/readers.h"
#include "engine/storage/rocksdb_types.h"
#include "engine/storage/settler.h"
#include "engine/storage/store_directory.h"
#include "engine/storage/store_options.h"
#include "engine/storage/upgrade.h"
#include "rocksdb/db.h"
#include "rocksdb/env.h"

namespace hivebase::engine {
namespace {

constexpr uint64_t kIdsReservedAtOnce = 1024;

// Less data than this is quicker left in memory and in the write-ahead log than put in files.
constexpr uint64_t kWorthAFileBytes = 1 << 20;

absl::Status FromWrite(const rocksdb::Status& written) {
  absl::Status status = FromRocksDb(written);
  if (!written.IsIOError()) [[likely]]
    return status;
  return {status.code(),
          absl::StrCat(status.message(), "; it takes no more writes until it is reopened")};
}

}  // namespace

Snapshot::Snapshot(Store& store, DataIds ids) : store_(store), ids_(std::move(ids)) {
  store_.readers().Add(ids_);
  handle_ = store_.db().GetSnapshot();
}

Snapshot::~Snapshot() {
  store_.db().ReleaseSnapshot(handle_);
  store_.readers().Remove(ids_);
}

WriteBatch::WriteBatch(const Store& store, size_t expected_bytes)
    : store_(store), batch_(std::make_unique<rocksdb::WriteBatch>(expected_bytes)) {}
WriteBatch::~WriteBatch() = default;

// RocksDB takes null for the default, and is quicker for it.
rocksdb::ColumnFamilyHandle* WriteBatch::ColumnFamilyOf(absl::string_view key) const {
  return IsHistoryKey(key) ? store_.history_.get() : nullptr;
}

// These fail only past a size limit, and the batch is given none.
void WriteBatch::Put(absl::string_view key, absl::string_view value) {
  batch_->Put(ColumnFamilyOf(key), ToSlice(key), ToSlice(value)).PermitUncheckedError();
}
void WriteBatch::Delete(absl::string_view key) {
  batch_->Delete(ColumnFamilyOf(key), ToSlice(key)).PermitUncheckedError();
}
void WriteBatch::DeleteRange(absl::string_view begin, absl::string_view end) {
  batch_->DeleteRange(ColumnFamilyOf(begin), ToSlice(begin), ToSlice(end)).PermitUncheckedError();
}
size_t WriteBatch::size_bytes() const { return batch_->GetDataSize(); }

Store::Store()
    : readers_(std::make_unique<Readers>()),
      garbage_(std::make_unique<Garbage>(*this)),
      settler_(std::make_unique<Settler>(*this)) {}

absl::StatusOr<std::unique_ptr<Store>> Store::Open(const std::string& directory,
                                                   const DatabaseOptions& options) {
  std::unique_ptr<Store> store(new Store);
  rocksdb::Options rocksdb_options = StoreOptions();
  if (directory.empty()) {
    store->memory_env_.reset(rocksdb::NewMemEnv(rocksdb::Env::Default()));
    rocksdb_options.env = store->memory_env_.get();
    rocksdb_options.avoid_flush_during_shutdown = true;
    RETURN_IF_ERROR(FromRocksDb(OpenRocksDb(rocksdb_options, "/hivebase", store->db_)));
    return store;
  }
  // Spares a new row's put the search for its head. Clearing it would slow an open in memory.
  rocksdb_options.memtable_whole_key_filtering = true;
  rocksdb_options.memtable_prefix_bloom_size_ratio = 0.015;
  rocksdb_options.listeners.push_back(std::make_shared<LogSyncer>());
  ASSIGN_OR_RETURN(store->directory_, StoreDirectory::Acquire(directory, options.lock_wait));
  RETURN_IF_ERROR(FromRocksDb(OpenRocksDb(rocksdb_options, store->directory_->rocksdb_path(),
                                          store->db_, store->history_)));
  LogSyncer::SetRunning(*store->db_, true);
  if (store->directory_->format_version() == 1) {
    RETURN_IF_ERROR(UpgradeFromFormat1(*store));
    RETURN_IF_ERROR(store->directory_->MarkCurrentFormat());
  }
  RETURN_IF_ERROR(store->Recover());
  return store;
}

Store::~Store() {
  if (!db_ || !directory_) return;
  garbage_->Sweep().IgnoreError();
  LogSyncer::SetRunning(*db_, false);  // No write follows.
  // Spares the next process from replaying a long log. If it fails, the log still has everything.
  if (logged_bytes_ > 3 * kWorthAFileBytes) {
    rocksdb::FlushOptions options;
    options.allow_write_stall = true;  // It would otherwise wait for compactions.
    db_->Flush(options, {db_->DefaultColumnFamily(), history_.get()}).PermitUncheckedError();
  }
}

rocksdb::ColumnFamilyHandle* Store::ColumnFamilyOf(absl::string_view key) const {
  return history_ && IsHistoryKey(key) ? history_.get() : db_->DefaultColumnFamily();
}

absl::Status Store::Recover() {
  std::string next_id;
  ASSIGN_OR_RETURN(const bool found, Get(nullptr, kNextIdKey, next_id));
  if (found) reserved_ids_end_ = next_id_ = FromBytes<uint64_t>(next_id).value();
  Ingestion::RemoveLeftovers(*this);
  Cursor garbage(*this, nullptr, std::string(kGarbagePrefix));
  for (garbage.SeekToFirst(); garbage.valid(); garbage.Next()) {
    RETURN_IF_ERROR(
        Reclaim(FromBytes<uint64_t>(garbage.key().substr(kGarbagePrefix.size())).value()));
  }
  RETURN_IF_ERROR(garbage.status());
  return garbage_->Sweep();
}

bool Store::created() const { return !directory_ || directory_->created(); }

absl::StatusOr<bool> Store::Get(const Snapshot* snapshot, absl::string_view key,
                                std::string& value) const {
  rocksdb::ReadOptions options;
  options.snapshot = snapshot == nullptr ? nullptr : snapshot->handle();
  const rocksdb::Status status = db_->Get(options, ColumnFamilyOf(key), ToSlice(key), &value);
  if (status.IsNotFound()) return false;
  RETURN_IF_ERROR(FromRocksDb(status));
  return true;
}

absl::Status Store::Write(WriteBatch& batch) {
  if (batch.batch_->Count() == 0) return absl::OkStatus();
  rocksdb::WriteOptions options;
  options.disableWAL = !directory_;
  logged_bytes_.fetch_add(batch.size_bytes(), std::memory_order_relaxed);
  const rocksdb::Status status = db_->Write(options, batch.batch_.get());
  batch.batch_->Clear();
  return FromWrite(status);
}

absl::Status Store::Put(absl::string_view key, absl::string_view value) {
  WriteBatch batch(*this);
  batch.Put(key, value);
  return Write(batch);
}

absl::Status Store::WriteForNextOpen(const std::function<void(WriteBatch&)>& fill) {
  if (!directory_) return absl::OkStatus();
  WriteBatch batch(*this);
  fill(batch);
  return Write(batch);
}

absl::Status Store::Sync() {
  if (!directory_) return absl::OkStatus();
  // Unlike SyncWAL, a write never touches a log on which another thread has just failed.
  rocksdb::WriteOptions options;
  options.sync = true;
  rocksdb::WriteBatch nothing;
  return FromWrite(db_->Write(options, &nothing));
}

uint64_t Store::LastWriteOrder() const { return db_->GetLatestSequenceNumber(); }

absl::StatusOr<uint64_t> Store::NewDataId() {
  const std::lock_guard lock(mutex_);
  if (next_id_ == reserved_ids_end_) {
    RETURN_IF_ERROR(Put(kNextIdKey, ToBytes(next_id_ + kIdsReservedAtOnce)));
    reserved_ids_end_ = next_id_ + kIdsReservedAtOnce;
  }
  return next_id_++;
}

absl::StatusOr<uint64_t> Store::StageData() {
  ASSIGN_OR_RETURN(const uint64_t id, NewDataId());
  RETURN_IF_ERROR(WriteForNextOpen([id](WriteBatch& batch) { batch.Put(GarbageKey(id), ""); }));
  const std::lock_guard lock(mutex_);
  staged_.insert(id);
  return id;
}

void Store::MarkKept(uint64_t id) {
  const std::lock_guard lock(mutex_);
  staged_.erase(id);
}

void Store::Abandon(uint64_t id) {
  {
    const std::lock_guard lock(mutex_);
    if (staged_.erase(id) == 0) return;
  }
  Reclaim(id).IgnoreError();
}

absl::Status Store::Reclaim(uint64_t id) { return garbage_->Add(id); }

absl::Status Store::CopyData(uint64_t from, uint64_t to) {
  WriteBatch batch(*this);
  for (const char tag : kDataTags) {
    std::string key = DataPrefix(tag, to);
    Cursor data(*this, nullptr, DataPrefix(tag, from));
    for (data.SeekToFirst(); data.valid(); data.Next()) {
      key.resize(kDataPrefixBytes);
      key.append(data.key().begin() + kDataPrefixBytes, data.key().end());
      batch.Put(key, data.value());
      if (batch.size_bytes() > kBatchBytes) RETURN_IF_ERROR(Write(batch));
    }
    RETURN_IF_ERROR(data.status());
  }
  return Write(batch);
}

uint64_t Store::ApproximateBytes(absl::string_view begin, absl::string_view end) const {
  rocksdb::SizeApproximationOptions options;
  options.include_memtables = true;
  const rocksdb::Range range(ToSlice(begin), ToSlice(end));
  uint64_t bytes = 0;
  db_->GetApproximateSizes(options, ColumnFamilyOf(begin), &range, 1, &bytes)
      .PermitUncheckedError();
  return bytes;
}

absl::Status Store::Optimize(uint64_t id) {
  for (const char tag : kDataTags) {
    const std::string begin = DataPrefix(tag, id);
    const std::string end = DataPrefix(tag, id + 1);
    if (ApproximateBytes(begin, end) >= kWorthAFileBytes) RETURN_IF_ERROR(Compact(begin, end));
  }
  return absl::OkStatus();
}

absl::Status Store::Compact(absl::string_view begin, absl::string_view end) {
  const rocksdb::Slice begin_slice = ToSlice(begin);
  const rocksdb::Slice end_slice = ToSlice(end);
  return FromRocksDb(db_->CompactRange({}, ColumnFamilyOf(begin), &begin_slice, &end_slice));
}

absl::Status Store::SuggestCompaction(absl::string_view begin, absl::string_view end) {
  const rocksdb::Slice begin_slice = ToSlice(begin);
  const rocksdb::Slice end_slice = ToSlice(end);
  return FromRocksDb(db_->SuggestCompactRange(ColumnFamilyOf(begin), &begin_slice, &end_slice));
}

}  // namespace hivebase::engine
