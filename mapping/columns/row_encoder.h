// From Hive rows to the cells that an INSERT puts.

#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "hivebase/cell.h"
#include "hivebase/column.h"
#include "mapping/columns/mapping_plan.h"

namespace hivebase::hive {

// For one thread at a time; must not outlive its plan. It reuses its memory from call to call.
class RowEncoder {
 public:
  explicit RowEncoder(const MappingPlan& plan);

  // Encodes `count` rows from `first`. At a row that cannot become a Put it stops, keeps the rows
  // before it, and returns why.
  absl::Status Encode(const Batch& batch, size_t first, size_t count);
  // The same for one row, which it checks against the columns.
  absl::Status Encode(const Row& row);

  // Both are valid until the next call, and while the batch is. A row's cells are together, by
  // family and qualifier; of two on one column, the later wins.
  std::span<const CellView> cells() const { return {cells_.data(), cell_count_}; }
  std::span<const absl::string_view> keys() const { return keys_; }

 private:
  // A column that is one cell, in the current call.
  struct CellSource {
    absl::string_view family;
    absl::string_view qualifier;
    const absl::string_view* values;
    const uint8_t* nulls;
  };

  absl::Status EncodeRow(const Batch& batch, size_t row, size_t index);
  absl::Status CheckUnwritable(const Batch& batch, size_t row) const;
  absl::StatusOr<int64_t> TimestampOf(const Batch& batch, size_t row) const;
  absl::Status AddWithMaps(const Batch& batch, size_t row, size_t index, CellView cell);
  absl::Status AddMap(size_t column, const Value::Map& entries, CellView cell);
  void Reserve(size_t more_cells);

  const MappingPlan& plan_;
  std::vector<size_t> unwritable_;  // Columns that can only be NULL.
  bool has_maps_ = false;
  // A batch of one row, and its columns.
  Batch lone_row_;
  std::vector<std::shared_ptr<Column>> lone_values_;
  std::vector<EncodedColumn> encoded_;
  std::vector<CellSource> sources_;
  std::deque<std::string> map_bytes_;
  std::vector<CellView> cells_;  // Only ever grows; the first `cell_count_` are in use.
  size_t cell_count_ = 0;
  std::vector<absl::string_view> keys_;
};

// An encoder that goes back to its plan afterwards, because getting its memory anew would take a
// small insert longer than the encoding.
class BorrowedEncoder {
 public:
  explicit BorrowedEncoder(const MappingPlan& plan);
  BorrowedEncoder(const BorrowedEncoder&) = delete;
  BorrowedEncoder& operator=(const BorrowedEncoder&) = delete;
  ~BorrowedEncoder();

  RowEncoder* operator->() const { return encoder_.get(); }

 private:
  void SwapWithSpare();

  const MappingPlan& plan_;
  std::shared_ptr<RowEncoder> encoder_;
};

// Fails unless `batch` has the plan's columns, in their types.
absl::Status CheckBatch(const MappingPlan& plan, const Batch& batch);

// Fails unless `value` is one that the column's type can hold.
absl::Status CheckValue(const Field& column, const Value& value);

// Puts rows into `batch` until one does not fit the plan's columns, and then returns why.
absl::Status MakeBatch(const MappingPlan& plan, std::span<const Row> rows, Batch& batch);

}  // namespace hivebase::hive
