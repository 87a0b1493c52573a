#include "engine/write/table_writer.h"

#include <chrono>
#include <thread>

#include "absl/strings/str_cat.h"
#include "engine/base/status_macros.h"
#include "engine/catalog/catalog.h"
#include "engine/engine.h"
#include "engine/storage/ingestion.h"
#include "engine/storage/settler.h"
#include "engine/write/trim.h"
#include "hivebase/bytes.h"
#include "hivebase/errors.h"

namespace hivebase::engine {

TableWriter::TableWriter(Engine& engine, TableSchemaPtr schema)
    : engine_(engine),
      schema_(std::move(schema)),
      now_(engine.clock().NowMillis()),
      clock_runs_(engine.clock().IsRunning()),
      write_order_(engine.store().LastWriteOrder() + 1) {}

TableWriter::~TableWriter() = default;

absl::Status TableWriter::Run(Engine& engine, absl::string_view table, const NoteHandler& note,
                              const Attempt& attempt) {
  // Notes wait until the lock is released, as a handler may block or call back.
  std::vector<std::string> notes;
  NoteHandler collect;
  if (note) collect = [&notes](absl::string_view text) { notes.emplace_back(text); };
  bool escaped_marker = false;
  while (true) {
    ASSIGN_OR_RETURN(LockedTable locked, engine.catalog().LockEnabled(table));
    if (locked.schema->read_only())
      return MakeError(Exception::kDoNotRetryIO, "region is read only");
    TableWriter writer(engine, locked.schema);
    RETURN_IF_ERROR(attempt(writer, collect));
    if (!writer.must_wait()) {
      RETURN_IF_ERROR(writer.Commit());
      writer.TidyUp();
      if (collect && !writer.hidden_put_note_.empty()) collect(writer.hidden_put_note_);
      break;
    }
    locked.lock.unlock();
    escaped_marker |= writer.met_marker_;
    notes.clear();
    while (engine.clock().IsRunning() && engine.clock().NowMillis() == writer.now()) {
      std::this_thread::sleep_for(std::chrono::microseconds(50));
    }
  }
  if (escaped_marker && note) {
    note(
        "this put came in the same millisecond as a delete of its cells, and waited for the next. "
        "A cluster does not wait: there the delete would hide it");
  }
  for (const std::string& text : notes) note(text);
  return absl::OkStatus();
}

void TableWriter::UseBatch(size_t expected_bytes) {
  batch_.emplace(engine_.store(), expected_bytes);
}

void TableWriter::UseIngestion() { ingestion_ = std::make_unique<Ingestion>(engine_.store()); }

RowWriter& TableWriter::RowsOf(size_t family) {
  if (!rows_ || family != family_) {
    ChangeSink& sink = batch_ ? static_cast<ChangeSink&>(*batch_) : *ingestion_;
    rows_.emplace(engine_.store(), *schema_->data[family], engine_.row_limits(), sink);
    family_ = family;
  }
  return *rows_;
}

bool TableWriter::TryWriteNew(size_t family, absl::string_view row, absl::string_view run) {
  UniformRun cells = UniformRun::Parse(run);
  Stamp(cells.stamp);
  return RowsOf(family).TryAddNew(row, cells);
}

absl::Status TableWriter::Write(size_t family, absl::string_view row,
                                std::span<const StoredCell> cells) {
  if (must_wait()) return absl::OkStatus();
  ASSIGN_OR_RETURN(const Encounter met, RowsOf(family).Add(row, cells));
  met_marker_ = met.same_time_marker;
  met_version_ = met.same_time_column && schema_->descriptor.families[family].max_versions > 1;
  if (met.trim_due) rows_to_trim_.emplace_back(family, row);
  if (met.hiding_marker && hidden_put_note_.empty()) {
    hidden_put_note_ =
        absl::StrCat("the put to row ", ToStringBinary(row),
                     " is hidden by an earlier delete with timestamp ", *met.hiding_marker,
                     ". A marker also hides later puts that it covers; give the put a greater "
                     "timestamp, or flush and major_compact first");
  }
  return absl::OkStatus();
}

absl::Status TableWriter::Commit() {
  if (batch_) return engine_.store().Write(*batch_);
  return ingestion_ ? ingestion_->Commit() : absl::OkStatus();
}

// The write stands even if this fails, and the next one tries again.
void TableWriter::TidyUp() const {
  for (const auto& [family, row] : rows_to_trim_)
    TrimSurplus(engine_, *schema_, family, row).IgnoreError();
  for (const auto& family : schema_->data) {
    if (family->superseded_head_bytes < Settler::kLeastBytes) continue;
    engine_.store().settler().NoteSuperseded(family->id,
                                             std::exchange(family->superseded_head_bytes, 0));
  }
}

}  // namespace hivebase::engine
