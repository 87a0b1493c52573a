// The counterpart of HBase's BufferedMutator.

#pragma once

#include <cstdint>
#include <future>
#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "engine/write/cell_sorter.h"
#include "hivebase/cell.h"
#include "hivebase/notes.h"

namespace hivebase::engine {

class Engine;
class TableWriter;

// Gathers cells and writes them as few large calls, each while the next is gathered. Those are
// sorted, and go straight into RocksDB's files. What has not been flushed may be dropped with it.
class BufferedTable {
 public:
  BufferedTable(Engine& engine, std::string table, NoteHandler note = {});

  // Copies the cells, or none if one is bad. They will be written in the same call. `rows` is what
  // they count for in rows_written.
  absl::Status Write(std::span<const CellView> cells, int64_t rows);
  // Once a call has failed, nothing more is written.
  absl::Status Flush();
  // Drops the cells whose call has not begun.
  void Discard();
  // Up to date after Flush.
  int64_t rows_written() const { return rows_written_; }

 private:
  // What one call writes.
  struct Load {
    absl::Status WriteTo(TableWriter& writer);
    void Clear();

    CellSorter cells;
    int64_t rows = 0;
    std::vector<std::string> notes;
  };

  absl::Status Check(std::span<const CellView> cells);
  absl::Status CheckFamily(absl::string_view family);
  // Waits for the last call, and starts one with all that has been gathered.
  void HandOver(std::launch launch);
  void AwaitCall();

  Engine& engine_;
  std::string table_;
  NoteHandler note_;
  std::vector<std::string> known_families_;
  std::string last_row_;
  bool rows_ascend_ = true;
  int64_t rows_written_ = 0;
  absl::Status status_;

  Load gathered_;
  Load taken_;  // While `call_` runs, its own.
  std::future<absl::Status> call_;
};

}  // namespace hivebase::engine
