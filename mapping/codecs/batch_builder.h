// Filling batches row by row.

#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "absl/strings/string_view.h"
#include "hivebase/column.h"

namespace hivebase::hive {

// Appends to a Column of a known capacity. A number costs one store.
class ColumnBuilder {
 public:
  ColumnBuilder(const Type& type, size_t capacity);

  void AppendInt64(int64_t value) { int64s_[size_++] = value; }
  void AppendDouble(double value) { doubles_[size_++] = value; }
  void AppendString(absl::string_view value) { column_->AppendString(value); }
  void AppendNull();
  void Append(const Value& value);

  ColumnPtr Finish() &&;

 private:
  // One of these is set if the column is filled in place.
  int64_t* int64s_ = nullptr;
  double* doubles_ = nullptr;
  size_t size_ = 0;
  std::shared_ptr<Column> column_;
};

// One batch: append a value to each column, then call EndRow.
class BatchBuilder {
 public:
  BatchBuilder(std::span<const Type> types, size_t capacity);

  ColumnBuilder& column(size_t index) { return columns_[index]; }
  std::span<ColumnBuilder> columns() { return columns_; }
  size_t rows() const { return rows_; }

  // `bytes` is roughly the size of the row. A batch of large rows is full sooner.
  void EndRow(size_t bytes) {
    ++rows_;
    bytes_ += bytes;
  }
  bool full() const { return rows_ == capacity_ || bytes_ >= kMaxBytes; }

  Batch Finish() &&;

 private:
  static constexpr size_t kMaxBytes = size_t{4} << 20;

  std::vector<ColumnBuilder> columns_;
  size_t capacity_;
  size_t rows_ = 0;
  size_t bytes_ = 0;
};

}  // namespace hivebase::hive
