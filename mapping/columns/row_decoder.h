// From the cells of HBase rows to Hive values.

#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hivebase/cell.h"
#include "hivebase/table.h"
#include "mapping/codecs/batch_builder.h"
#include "mapping/codecs/diagnosis.h"
#include "mapping/columns/mapping_plan.h"

namespace hivebase::hive {

// Decodes every column of one row, from at least one cell, in order. `notes` may be null.
absl::StatusOr<Row> DecodeRow(const MappingPlan& plan, std::span<const CellView> cells,
                              ColumnNotes* notes);

// Decodes some columns of one scanner's rows. For one thread at a time.
class RowDecoder {
 public:
  // `notes` may be null.
  RowDecoder(std::shared_ptr<const MappingPlan> plan, std::span<const size_t> wanted,
             std::shared_ptr<ColumnNotes> notes);

  BatchBuilder StartBatch(size_t capacity) const { return {types_, capacity}; }
  // Appends a row, which has at least one cell.
  absl::Status Decode(const RowView& row, BatchBuilder& out);
  // Returns the wanted columns, in their order.
  Batch FinishBatch(BatchBuilder built) const;

 private:
  static constexpr size_t kMissing = SIZE_MAX;

  // A wanted column that is one cell.
  struct CellSlot {
    const ValueCodec* codec;
    size_t column;
    size_t place = 0;  // Among the cells of a row with the current layout; or kMissing.
  };

  // Returns the size of the values.
  size_t DecodeCells(const CellView* cells, ColumnBuilder* out);
  void DecodeUnusualCell(const CellSlot& slot, const CellView& cell, ColumnBuilder& out) const;
  void Locate(std::span<const CellView> cells);
  absl::Status DecodeOthers(std::span<const CellView> cells, ColumnBuilder* out);
  void Inspect(std::span<const CellView> cells);

  std::shared_ptr<const MappingPlan> plan_;
  std::shared_ptr<ColumnNotes> notes_;
  // A batch is built in the order of these three, so that a row's values go to one after another.
  std::vector<CellSlot> cell_slots_;  // By family and qualifier.
  std::vector<size_t> key_columns_;
  std::vector<size_t> other_columns_;
  // Of each column as it is built: its type, and its place among the wanted.
  std::vector<Type> types_;
  std::vector<size_t> outputs_;
  uint64_t layout_ = 0;
  int rows_to_inspect_;
};

}  // namespace hivebase::hive
