#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "engine/rows/head.h"
#include "engine/rows/log_reader.h"
#include "engine/rows/run.h"
#include "engine/rows/run_keys.h"
#include "engine/storage/cursor.h"

namespace hivebase::engine {

// Walks the stored cells of a family's rows, one row at a time and in order, markers and versions
// included. It reads only the overflow runs that it visits.
class RowCursor {
 public:
  RowCursor(Store& store, const Snapshot* snapshot, uint64_t data_id);

  // `row` and the head's bytes must last while the row is walked. Without `with_history`, only the
  // head is.
  void Open(absl::string_view row, const Head& head, bool with_history);

  // Valid until the cursor moves. Null at the row's end, and after an error.
  const StoredCell* cell() const { return cell_; }
  const absl::Status& status() const { return status_; }

  void Next();
  // Moves on to the first cell that does not sort before `target`, whose bytes must be its own.
  void Seek(const StoredCell& target);
  void SkipColumn();

 private:
  void OpenOverflow();
  void LoadOverflowRun();
  void NextOverflowRun();
  void SeekOverflow(const StoredCell& target);
  void PickCell();

  Store& store_;
  const Snapshot* snapshot_;
  uint64_t data_id_;
  RunKeys keys_;
  absl::Status status_;
  absl::string_view row_;
  uint32_t generation_ = 0;
  const StoredCell* cell_ = nullptr;
  std::string skip_target_;

  // The head's cells and the log's.
  LogReader log_;
  std::vector<StoredCell> recent_;
  size_t recent_index_ = 0;

  std::optional<Cursor> overflow_;
  std::vector<StoredCell> run_;
  size_t run_index_ = 0;
  bool on_last_run_ = false;
};

}  // namespace hivebase::engine
