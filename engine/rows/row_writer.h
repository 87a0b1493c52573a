#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "engine/catalog/table_schema.h"
#include "engine/rows/head.h"
#include "engine/rows/head_finder.h"
#include "engine/rows/log_reader.h"
#include "engine/rows/row_limits.h"
#include "engine/rows/run.h"
#include "engine/rows/run_keys.h"
#include "engine/storage/cursor.h"
#include "engine/storage/store.h"

namespace hivebase::engine {

// What new cells met in their row.
struct Encounter {
  // A `separate` cell met a marker, or its own column, with the very same timestamp.
  bool same_time_marker = false;
  bool same_time_column = false;
  // A put is hidden by a marker that was already there, with this timestamp.
  std::optional<int64_t> hiding_marker;
  // Enough was superseded that the row should be searched for surplus versions.
  bool trim_due = false;
};

// Places cells in the runs of a family's rows. It reads the store and not its own changes, so each
// row may be written once, and the table's write mutex must be held until the sink is committed.
// The keys of each space come in order, as an Ingestion needs.
class RowWriter {
 public:
  RowWriter(Store& store, FamilyData& family, const RowLimits& limits, ChangeSink& sink);

  // Adds sorted cells to a row. Rows must come in order.
  absl::StatusOr<Encounter> Add(absl::string_view row, std::span<const StoredCell> cells);

  // The same for far less, if the row is new and small, and otherwise does nothing. The cells of
  // `run` are plain, and each has a column of its own.
  bool TryAddNew(absl::string_view row, const UniformRun& run);

  // Makes sorted cells all that a row has. `old` is its head.
  absl::Status Replace(absl::string_view row, const Head& old, std::span<const StoredCell> cells);

 private:
  absl::Status Merge(absl::string_view row, std::span<const StoredCell> cells);
  void WriteHead(absl::string_view row, std::span<const StoredCell> cells);
  void NoteFamilyMarkers(std::span<const StoredCell> cells);
  void Meet(const StoredCell& added, const StoredCell& first_stored);
  void SplitNewest(std::span<const StoredCell> cells);
  absl::Status StoreDisplaced(absl::string_view row);
  absl::Status AddToOverflow(absl::string_view row, std::span<const StoredCell> cells, bool meet);
  void WriteOverflow(absl::string_view row, std::span<const StoredCell> cells,
                     absl::string_view last_key, size_t run_bytes);
  void WriteRun(absl::string_view key, std::span<const StoredCell> cells);
  void DeleteLog(absl::string_view row, uint64_t count);
  Cursor& overflow();

  Store& store_;
  FamilyData& family_;
  const RowLimits& limits_;
  ChangeSink& sink_;
  RunKeys keys_;
  HeadFinder heads_;
  LogReader log_;
  std::optional<Cursor> overflow_;

  // Of the row being written.
  Head head_;
  Encounter encounter_;
  std::vector<StoredCell> newest_;
  std::vector<StoredCell> displaced_;

  // Reused between rows.
  ByteBuffer encoded_;
  std::vector<StoredCell> stored_;
  std::vector<StoredCell> merged_;
};

}  // namespace hivebase::engine
