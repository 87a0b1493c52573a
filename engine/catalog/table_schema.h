// An HBase table as the engine holds it.

#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "hivebase/schema.h"

namespace hivebase::engine {

// Where a family's cells are, and what writers remember of them to save reads. The table's write
// mutex guards the public fields but `id`.
class FamilyData {
 public:
  // Nothing is known of the data, unless it is `empty`.
  explicit FamilyData(uint64_t data_id, bool empty = false);

  // Remembers that a flush may find something to trim in `row`.
  void MarkUntrimmed(absl::string_view row);

  void CountNewRow() { most_rows_.store(most_rows() + 1, std::memory_order_relaxed); }
  // It has no more than this. Needs no lock.
  uint64_t most_rows() const { return most_rows_.load(std::memory_order_relaxed); }

  uint64_t id;
  // No row is greater. Unset until it has been looked up.
  std::optional<std::string> highest_row;
  // The only rows that a flush could change. Unset if any could.
  std::optional<std::set<std::string>> untrimmed_rows;
  // Of the heads that have been written over since the store was last told.
  uint64_t superseded_head_bytes = 0;

 private:
  std::atomic<uint64_t> most_rows_;
};

// Whoever changes a table's cells holds this, so the same count of turns means the same cells.
class WriteMutex {
 public:
  // NOLINTBEGIN(readability-identifier-naming): the standard's locks need these names.
  void lock() {
    mutex_.lock();
    ++turns_;
  }
  void unlock() { mutex_.unlock(); }
  // NOLINTEND(readability-identifier-naming)

  // Keeps writers out without taking a turn.
  std::unique_lock<std::mutex> Hold() { return std::unique_lock(mutex_); }
  // It must be held.
  uint64_t turns() const { return turns_; }

 private:
  std::mutex mutex_;
  uint64_t turns_ = 0;
};

// Immutable once the catalog has it: a change to the table makes a new one.
struct TableSchema {
  const std::string& name() const { return descriptor.name; }
  bool read_only() const;

  // Returns an index into `descriptor.families` and `data`, or NoSuchColumnFamilyException.
  absl::StatusOr<size_t> FindFamily(absl::string_view family) const;

  // Returns a copy to change and hand to a Transaction.
  std::shared_ptr<TableSchema> NextVersion() const;

  std::string Encode() const;
  static std::shared_ptr<TableSchema> Decode(absl::string_view record);

  TableDescriptor descriptor{""};
  std::vector<std::shared_ptr<FamilyData>> data;
  std::vector<RegionInfo> regions;
  bool enabled = true;

  // Held by each write, and shared by all versions of the table.
  std::shared_ptr<WriteMutex> write_mutex = std::make_shared<WriteMutex>();
  // Set, under `write_mutex`, when the table is changed or dropped.
  mutable std::atomic<bool> retired = false;
};

using TableSchemaPtr = std::shared_ptr<const TableSchema>;

}  // namespace hivebase::engine
