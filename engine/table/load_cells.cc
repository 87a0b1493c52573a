#include <algorithm>

#include "absl/strings/str_cat.h"
#include "engine/base/arena.h"
#include "engine/base/status_macros.h"
#include "engine/catalog/catalog.h"
#include "engine/engine.h"
#include "engine/read/request_checks.h"
#include "engine/rows/row_writer.h"
#include "engine/storage/ingestion.h"
#include "engine/table/whole_table.h"
#include "engine/write/new_cells.h"
#include "engine/write/trim.h"
#include "hivebase/bytes.h"

namespace hivebase::engine {
namespace {

// Gathers a stream's cells into rows for a RowWriter.
class RowLoader {
 public:
  RowLoader(RowWriter& writer, uint64_t write_order, const FamilyLoad& load)
      : writer_(writer), write_order_(write_order), load_(load) {}

  absl::Status Add(const CellView& cell) {
    if (!SameBytes(cell.row, row_) || cells_.empty()) RETURN_IF_ERROR(StartRow(cell));
    if (cell.timestamp < 0) return CheckTimestamp(cell.timestamp);
    CellView copy = cell;
    copy.qualifier = arena_.Copy(cell.qualifier);
    copy.value = arena_.Copy(cell.value);
    StoredCell& stored = AppendStored(copy, cells_);
    stored.write_order = write_order_;
    if (cells_.size() == 1 || SortsBefore(cells_.end()[-2], stored)) return absl::OkStatus();
    if (SortsBefore(stored, cells_.end()[-2])) return OutOfOrder(cell);
    cells_.pop_back();
    return absl::OkStatus();
  }

  absl::Status FinishRow() {
    if (!cells_.empty()) RETURN_IF_ERROR(writer_.Add(row_, cells_).status());
    cells_.clear();
    arena_.Clear();
    return absl::OkStatus();
  }

 private:
  [[gnu::noinline]] absl::Status StartRow(const CellView& cell) {
    if (cell.row < row_) return OutOfOrder(cell);
    RETURN_IF_ERROR(FinishRow());
    RETURN_IF_ERROR(CheckRowKey(cell.row));
    if (load_.on_row) RETURN_IF_ERROR(load_.on_row());
    row_.assign(cell.row.data(), cell.row.size());
    return absl::OkStatus();
  }

  [[gnu::noinline]] static absl::Status OutOfOrder(const CellView& cell) {
    return absl::InvalidArgumentError(
        absl::StrCat("the cells to load are out of order at row ", ToStringBinary(cell.row)));
  }

  RowWriter& writer_;
  uint64_t write_order_;
  const FamilyLoad& load_;
  std::string row_;
  std::vector<StoredCell> cells_;
  Arena arena_;
};

[[gnu::flatten]] absl::Status LoadFamily(Engine& engine, FamilyData& family, const FamilyLoad& load,
                                         Ingestion& ingestion) {
  ASSIGN_OR_RETURN(const uint64_t write_order, MarkFlushed(engine, family));
  RowWriter writer(engine.store(), family, engine.row_limits(), ingestion);
  RowLoader loader(writer, write_order, load);
  while (ingestion.status().ok()) {
    ASSIGN_OR_RETURN(const CellView* cell, load.next());
    if (cell == nullptr) break;
    RETURN_IF_ERROR(loader.Add(*cell));
  }
  return loader.FinishRow();
}

}  // namespace

absl::Status LoadCells(Engine& engine, absl::string_view table, std::vector<FamilyLoad> loads) {
  ASSIGN_OR_RETURN(const LockedTable locked, engine.catalog().LockEnabled(table));
  const TableSchema& schema = *locked.schema;
  for (const FamilyLoad& load : loads) RETURN_IF_ERROR(schema.FindFamily(load.family).status());
  for (size_t family = 0; family < schema.data.size(); ++family)
    RETURN_IF_ERROR(FlushFamily(engine, schema, family));
  Ingestion ingestion(engine.store());
  for (FamilyLoad& load : loads) {
    RETURN_IF_ERROR(
        LoadFamily(engine, *schema.data[*schema.FindFamily(load.family)], load, ingestion));
    load.next = nullptr;  // Closes its files.
  }
  return ingestion.Commit();
}

}  // namespace hivebase::engine
