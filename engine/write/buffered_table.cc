#include "engine/write/buffered_table.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "engine/base/status_macros.h"
#include "engine/catalog/catalog.h"
#include "engine/engine.h"
#include "engine/write/new_cells.h"
#include "engine/write/table_writer.h"

namespace hivebase::engine {
namespace {

constexpr uint64_t kBytesInOrder = uint64_t{16} << 20;
// Each call of scattered rows overlaps all the earlier ones, which RocksDB would search and merge
// again and again. Sorting them on disk first costs far less.
constexpr uint64_t kBytesOutOfOrder = uint64_t{4} << 30;
// A file has to be synced, which less than this does not repay.
constexpr uint64_t kLeastIngestedBytes = uint64_t{4} << 20;

}  // namespace

BufferedTable::BufferedTable(Engine& engine, std::string table, NoteHandler note)
    : engine_(engine), table_(std::move(table)), note_(std::move(note)) {}

absl::Status BufferedTable::Write(std::span<const CellView> cells, int64_t rows) {
  RETURN_IF_ERROR(status_);
  RETURN_IF_ERROR(Check(cells));
  status_ = gathered_.cells.Add(cells);
  gathered_.rows += rows;
  if (gathered_.cells.bytes() >= (rows_ascend_ ? kBytesInOrder : kBytesOutOfOrder))
    HandOver(std::launch::async);
  return status_;
}

absl::Status BufferedTable::Flush() {
  HandOver(std::launch::deferred);
  AwaitCall();
  return status_;
}

void BufferedTable::Discard() { gathered_.Clear(); }

absl::Status BufferedTable::Check(std::span<const CellView> cells) {
  absl::string_view last_row = last_row_;
  const CellView* previous = nullptr;
  for (const CellView& cell : cells) {
    if (previous != nullptr && SameRowAndFamily(cell, *previous)) {
      RETURN_IF_ERROR(CheckNextCell(cell));
      continue;
    }
    RETURN_IF_ERROR(CheckCell(cell));
    if (previous == nullptr || !SameBytes(cell.family, previous->family))
      RETURN_IF_ERROR(CheckFamily(cell.family));
    rows_ascend_ = rows_ascend_ && std::exchange(last_row, cell.row) <= cell.row;
    previous = &cell;
  }
  last_row_ = std::string(last_row);
  return absl::OkStatus();
}

absl::Status BufferedTable::CheckFamily(absl::string_view family) {
  if (std::find(known_families_.begin(), known_families_.end(), family) != known_families_.end())
    return absl::OkStatus();
  ASSIGN_OR_RETURN(const TableSchemaPtr schema, engine_.catalog().FindEnabled(table_));
  RETURN_IF_ERROR(schema->FindFamily(family).status());
  known_families_.emplace_back(family);
  return absl::OkStatus();
}

void BufferedTable::HandOver(std::launch launch) {
  AwaitCall();
  if (!status_.ok() || gathered_.cells.bytes() == 0) return;
  std::swap(gathered_, taken_);
  call_ = std::async(launch, [this] {
    return TableWriter::Run(
        engine_, table_, [this](absl::string_view note) { taken_.notes.emplace_back(note); },
        [this](TableWriter& writer, const NoteHandler& /*note*/) {
          return taken_.WriteTo(writer);
        });
  });
}

void BufferedTable::AwaitCall() {
  if (!call_.valid()) return;
  const absl::Status written = call_.get();
  status_.Update(written);
  if (written.ok()) rows_written_ += taken_.rows;
  for (const std::string& note : std::exchange(taken_.notes, {})) {
    if (note_) note_(note);
  }
  taken_.Clear();
}

void BufferedTable::Load::Clear() {
  cells.Clear();
  rows = 0;
}

absl::Status BufferedTable::Load::WriteTo(TableWriter& writer) {
  cells.bytes() < kLeastIngestedBytes ? writer.UseBatch(cells.bytes()) : writer.UseIngestion();
  const TableSchema& schema = *writer.schema();
  size_t family = 0;
  for (cells.Rewind();;) {
    ASSIGN_OR_RETURN(const CellSorter::Row* const row, cells.Next());
    if (row == nullptr) return absl::OkStatus();
    if (!SameBytes(row->family, schema.descriptor.families[family].name)) {
      ASSIGN_OR_RETURN(family, schema.FindFamily(row->family));
    }
    if (!row->plain_run.empty() && writer.TryWriteNew(family, row->key, row->plain_run)) continue;
    std::vector<StoredCell>& row_cells = cells.DecodeRow();
    for (StoredCell& cell : row_cells) writer.Stamp(cell);
    PutInOrder(row_cells);
    RETURN_IF_ERROR(writer.Write(family, row->key, row_cells));
  }
}

}  // namespace hivebase::engine
