#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "engine/base/arena.h"
#include "engine/catalog/table_schema.h"
#include "engine/rows/run.h"
#include "engine/write/table_writer.h"
#include "hivebase/cell.h"
#include "hivebase/notes.h"

namespace hivebase::engine {

// The cells of one call, which are committed together.
class WriteSet {
 public:
  explicit WriteSet(TableWriter& writer) : writer_(writer) {}

  Engine& engine() const { return writer_.engine(); }
  const TableSchemaPtr& schema() const { return writer_.schema(); }
  int64_t now() const { return writer_.now(); }
  bool clock_runs() const { return writer_.clock_runs(); }

  void Reserve(size_t cells) { cells_.reserve(cells); }
  // Keeps bytes for as long as the set lives.
  absl::string_view Keep(absl::string_view bytes) { return arena_.Copy(bytes); }

  // Checks a cell and adds it, without copying its bytes. kLatestTimestamp becomes now.
  absl::Status Add(const CellView& cell);
  // Adds a marker that hides only the version with this stamp.
  absl::Status AddVersionMarker(CellView marker, const Stamp& version);

  // Lets a caller take back the cells of a mutation that failed half way.
  size_t size() const { return cells_.size(); }
  void Truncate(size_t size);

  // Hands the cells to the writer.
  absl::Status WriteRows();

 private:
  // Consecutive cells of one row and family.
  struct Segment {
    size_t family;
    absl::string_view row;
    size_t begin;
    size_t end;
  };

  absl::Status StartSegment(const CellView& cell);
  // Returns the cells of segments that share a row and family, sorted, and the later of equal ones.
  std::span<const StoredCell> SortedCells(std::span<const Segment> segments);

  TableWriter& writer_;
  Arena arena_;
  std::vector<StoredCell> cells_;
  std::vector<Segment> segments_;
  std::vector<StoredCell> sorted_;
  size_t bytes_ = 0;
};

// Locks the table, has `fill` add cells and commits them. `fill` is called again, on an empty set,
// if the call has to wait for the next millisecond.
absl::Status WriteAtomically(
    Engine& engine, absl::string_view table, const NoteHandler& note,
    const std::function<absl::Status(WriteSet&, const NoteHandler&)>& fill);

}  // namespace hivebase::engine
