#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "engine/catalog/table_schema.h"
#include "engine/rows/row_writer.h"
#include "hivebase/notes.h"

namespace hivebase::engine {

class Engine;
class Ingestion;

// One attempt at a call's write, under the table's lock. Its cells share a time and a write order.
class TableWriter {
 public:
  using Attempt = std::function<absl::Status(TableWriter& writer, const NoteHandler& note)>;

  // Locks the table, calls `attempt` and commits the rows that it wrote. If a cell has met another
  // of the same millisecond, where on a cluster time would have passed between, it commits nothing
  // and calls `attempt` again in the next.
  static absl::Status Run(Engine& engine, absl::string_view table, const NoteHandler& note,
                          const Attempt& attempt);

  Engine& engine() const { return engine_; }
  const TableSchemaPtr& schema() const { return schema_; }
  int64_t now() const { return now_; }
  bool clock_runs() const { return clock_runs_; }

  // Gives a cell the call's write order, and turns kLatestTimestamp into now.
  void Stamp(engine::Stamp& cell) const {
    cell.write_order = write_order_;
    if (cell.timestamp != kLatestTimestamp) return;
    cell.timestamp = now_;
    cell.separate = clock_runs_;
  }

  // One of these must come before Write. The second is for much data: it goes straight into
  // RocksDB's files, past its log and memtable.
  void UseBatch(size_t expected_bytes);
  void UseIngestion();

  // Adds stamped, sorted cells to a row. Calls give each family's rows together and in order.
  absl::Status Write(size_t family, absl::string_view row, std::span<const StoredCell> cells);
  // As RowWriter::TryAddNew, for a run that has yet to be stamped.
  bool TryWriteNew(size_t family, absl::string_view row, absl::string_view run);

 private:
  TableWriter(Engine& engine, TableSchemaPtr schema);
  ~TableWriter();

  bool must_wait() const { return met_marker_ || met_version_; }
  RowWriter& RowsOf(size_t family);
  absl::Status Commit();
  void TidyUp() const;

  Engine& engine_;
  TableSchemaPtr schema_;
  int64_t now_;
  bool clock_runs_;
  uint64_t write_order_;

  std::optional<WriteBatch> batch_;
  std::unique_ptr<Ingestion> ingestion_;
  std::optional<RowWriter> rows_;
  size_t family_ = 0;
  bool met_marker_ = false;
  bool met_version_ = false;
  std::vector<std::pair<size_t, std::string>> rows_to_trim_;
  std::string hidden_put_note_;
};

}  // namespace hivebase::engine
