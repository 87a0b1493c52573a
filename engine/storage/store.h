// The ordered key-value store under everything: RocksDB, in Abseil's terms.

#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <set>
#include <string>

#include "absl/container/inlined_vector.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "hivebase/options.h"

namespace rocksdb {
class ColumnFamilyHandle;
class DB;
class Env;
class Snapshot;
class WriteBatch;
}  // namespace rocksdb

namespace hivebase::engine {

class Garbage;
class Readers;
class Settler;
class Store;
class StoreDirectory;

using DataIds = absl::InlinedVector<uint64_t, 2>;

// A fixed view of the data under some ids.
class Snapshot {
 public:
  Snapshot(Store& store, DataIds ids);
  Snapshot(const Snapshot&) = delete;
  Snapshot& operator=(const Snapshot&) = delete;
  ~Snapshot();

  const rocksdb::Snapshot* handle() const { return handle_; }

 private:
  Store& store_;
  DataIds ids_;
  const rocksdb::Snapshot* handle_;
};

// Where changes go: a WriteBatch or an Ingestion.
class ChangeSink {
 public:
  virtual ~ChangeSink() = default;
  virtual void Put(absl::string_view key, absl::string_view value) = 0;
  virtual void Delete(absl::string_view key) = 0;
};

// Changes that Store::Write applies atomically.
class WriteBatch final : public ChangeSink {
 public:
  explicit WriteBatch(const Store& store, size_t expected_bytes = 0);
  ~WriteBatch() override;

  void Put(absl::string_view key, absl::string_view value) override;
  void Delete(absl::string_view key) override;
  void DeleteRange(absl::string_view begin, absl::string_view end);
  size_t size_bytes() const;

 private:
  friend class Store;

  rocksdb::ColumnFamilyHandle* ColumnFamilyOf(absl::string_view key) const;

  const Store& store_;
  std::unique_ptr<rocksdb::WriteBatch> batch_;
};

// How long a batch grows in work that need not be atomic.
inline constexpr size_t kBatchBytes = 1 << 20;

// Thread-safe.
class Store {
 public:
  // An empty `directory` opens a store in memory.
  static absl::StatusOr<std::unique_ptr<Store>> Open(const std::string& directory,
                                                     const DatabaseOptions& options);
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  ~Store();

  bool created() const;

  // Returns whether the key exists. A null `snapshot` reads the present.
  absl::StatusOr<bool> Get(const Snapshot* snapshot, absl::string_view key,
                           std::string& value) const;
  // Leaves `batch` empty.
  absl::Status Write(WriteBatch& batch);
  absl::Status Put(absl::string_view key, absl::string_view value);
  // For records that only the next Open reads, which a store in memory has no use for.
  absl::Status WriteForNextOpen(const std::function<void(WriteBatch&)>& fill);

  // Makes every write so far outlast a power cut.
  absl::Status Sync();

  // Grows with every write, and never falls, even across restarts.
  uint64_t LastWriteOrder() const;

  // Returns an id, never used before, for a family's cells or a blob.
  absl::StatusOr<uint64_t> NewDataId();
  // The same, for data that is written before any record names it. It counts as garbage, which the
  // next Open reclaims, until a Transaction keeps it.
  absl::StatusOr<uint64_t> StageData();
  // Tells that a Transaction has taken staged data over.
  void MarkKept(uint64_t id);
  // Reclaims staged data unless it was kept.
  void Abandon(uint64_t id);
  // Deletes data that is recorded as garbage: large data now, and the rest before the store closes.
  absl::Status Reclaim(uint64_t id);
  absl::Status CopyData(uint64_t from, uint64_t to);

  // Roughly what the keys in [begin, end) occupy. No range may hold both history and other keys.
  uint64_t ApproximateBytes(absl::string_view begin, absl::string_view end) const;
  // Has RocksDB merge its files for the data, if there is enough of it to matter.
  absl::Status Optimize(uint64_t id);
  // Has it merge its files for the keys from `begin` to `end`.
  absl::Status Compact(absl::string_view begin, absl::string_view end);
  // The same at its leisure, and without what is still in memory. Returns at once.
  absl::Status SuggestCompaction(absl::string_view begin, absl::string_view end);
  Settler& settler() const { return *settler_; }
  Readers& readers() const { return *readers_; }

  rocksdb::DB& db() const { return *db_; }
  rocksdb::ColumnFamilyHandle* ColumnFamilyOf(absl::string_view key) const;

 private:
  friend class WriteBatch;

  Store();

  absl::Status Recover();

  std::unique_ptr<StoreDirectory> directory_;  // Null in memory.
  std::unique_ptr<rocksdb::Env> memory_env_;
  std::unique_ptr<rocksdb::DB> db_;
  // Null in memory, where a second column family would double the time to open.
  std::unique_ptr<rocksdb::ColumnFamilyHandle> history_;
  std::atomic<uint64_t> logged_bytes_ = 0;
  std::unique_ptr<Readers> readers_;
  std::unique_ptr<Garbage> garbage_;
  std::unique_ptr<Settler> settler_;  // Must go before `db_` does.

  std::mutex mutex_;
  uint64_t next_id_ = 1;
  uint64_t reserved_ids_end_ = 1;
  std::set<uint64_t> staged_;
};

}  // namespace hivebase::engine
