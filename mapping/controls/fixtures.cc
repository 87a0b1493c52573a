#include "mapping/controls/fixtures.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/messages.h"
#include "engine/base/status_macros.h"
#include "engine/controls/controls.h"
#include "engine/engine.h"
#include "engine/text/pasted_text.h"
#include "engine/text/total_row.h"
#include "engine/write/mutations.h"
#include "mapping/controls/fixture_records.h"
#include "mapping/controls/fixture_target.h"
#include "mapping/statements/session_state.h"

namespace hivebase::hive {
namespace {

// A fixture is one write, and so is held in memory.
constexpr size_t kMostFixtureBytes = size_t{64} << 20;
constexpr size_t kMostFixtureCells = 2'000'000;

constexpr std::pair<absl::string_view, FixtureFormat> kFixtureFormats[] = {
    {"csv", FixtureFormat::kCsv},          {"jsonl", FixtureFormat::kJsonLines},
    {"ndjson", FixtureFormat::kJsonLines}, {"json", FixtureFormat::kJsonLines},
    {"script", FixtureFormat::kScript},
};

absl::Status FixtureTooLarge(size_t limit, absl::string_view unit) {
  return absl::ResourceExhaustedError(absl::StrCat("a fixture holds at most ", limit, " ", unit,
                                                   "; load more with importtsv or INSERT"));
}

absl::Status AtFixture(absl::string_view place, const absl::Status& error) {
  return WithoutOffset(WithMessage(error, absl::StrCat(place, ": ", error.message())));
}

class RowFixture {
 public:
  RowFixture(SessionState& session, const Fixture& fixture, absl::string_view table)
      : session_(session), fixture_(fixture), table_(table) {}

  absl::Status Load() {
    const absl::Status status = ReadAndWrite();
    return status.ok()
               ? status
               : AtFixture(line_ == 0 ? fixture_.name : absl::StrCat(fixture_.name, ":", line_),
                           status);
  }

 private:
  absl::Status ReadAndWrite() {
    const auto read = fixture_.format == FixtureFormat::kCsv ? ReadCsvRecords : ReadJsonRecords;
    const absl::string_view text =
        absl::string_view(fixture_.text).substr(ByteOrderMarkLength(fixture_.text));
    RETURN_IF_ERROR(read(text, line_, [this](const JsonNode& record) { return Add(record); }));
    line_ = 0;
    if (!target_) return absl::InvalidArgumentError("it is empty");
    if (total_line_ > 0)
      Note(total_line_, "this looks like a row of totals, but is stored as a row");
    return engine::WriteAtomically(
        session_.engine(), target_->hbase_table(), session_.options().on_note,
        [this](engine::WriteSet& writes, const NoteHandler& /*note*/) { return Fill(writes); });
  }

  absl::Status Add(const JsonNode& record) {
    if (!target_) {
      ASSIGN_OR_RETURN(target_, FixtureTarget::Open(session_, table_, record));
    }
    const auto is_null = [](const JsonNode& field) { return field.kind == JsonNode::Kind::kNull; };
    if (fixture_.format == FixtureFormat::kCsv && std::ranges::all_of(record.children, is_null))
      return absl::OkStatus();
    if (fixture_.format == FixtureFormat::kCsv) Inspect(record.children);
    ASSIGN_OR_RETURN(Put put, target_->Encode(record));
    cells_ += put.cells.size();
    if (cells_ > kMostFixtureCells) return FixtureTooLarge(kMostFixtureCells, "cells");
    puts_.emplace_back(line_, std::move(put));
    return absl::OkStatus();
  }

  void Inspect(std::span<const JsonNode> fields) {
    total_line_ = !puts_.empty() && StartsAsTotalRow(fields.front().text) ? line_ : 0;
    const auto is_padded = [](const JsonNode& field) { return field.text.starts_with(' '); };
    if (puts_.empty() && std::ranges::all_of(fields.subspan(1), is_padded))
      Note(line_,
           "a space follows each comma. It is part of a text value; remove it from the file");
  }

  void Note(int64_t line, absl::string_view text) const {
    if (const NoteHandler& note = session_.options().on_note)
      note(absl::StrCat(fixture_.name, ":", line, ": ", text));
  }

  absl::Status Fill(engine::WriteSet& writes) {
    for (const auto& [line, put] : puts_) {
      line_ = line;
      RETURN_IF_ERROR(engine::MutationWriter{writes}(put));
    }
    line_ = 0;
    return absl::OkStatus();
  }

  SessionState& session_;
  const Fixture& fixture_;
  absl::string_view table_;
  std::unique_ptr<FixtureTarget> target_;
  std::vector<std::pair<int64_t, Put>> puts_;  // With their lines.
  size_t cells_ = 0;
  int64_t total_line_ = 0;  // Set if the last row looks like one of totals.
  int64_t line_ = 0;        // What an error is about, if any is.
};

absl::Status CheckFixture(const Fixture& fixture, absl::string_view table) {
  if (fixture.text.size() > kMostFixtureBytes) return FixtureTooLarge(kMostFixtureBytes, "bytes");
  if (StartsAsUtf16(fixture.text))
    return absl::InvalidArgumentError("it is UTF-16; save it as UTF-8");
  if ((fixture.format == FixtureFormat::kScript) == table.empty()) return absl::OkStatus();
  return absl::InvalidArgumentError(table.empty() ? "name the table that its rows are for"
                                                  : "a script takes no table");
}

}  // namespace

std::optional<FixtureFormat> FindFixtureFormat(absl::string_view name) {
  for (const auto& [known, format] : kFixtureFormats) {
    if (absl::EqualsIgnoreCase(known, name)) return format;
  }
  return std::nullopt;
}

absl::Status LoadFixture(SessionState& session, const Fixture& fixture, absl::string_view table) {
  if (const absl::Status fits = CheckFixture(fixture, table); !fits.ok())
    return AtFixture(fixture.name, fits);
  if (fixture.format != FixtureFormat::kScript) return RowFixture(session, fixture, table).Load();
  engine::Controls& controls = session.engine().controls();
  return WithoutOffset(controls.AllOrNothing(
      [&] { return controls.run_script(fixture.name, fixture.text, session.options()); }));
}

absl::Status LoadFixtureFile(SessionState& session, const std::string& path,
                             absl::string_view table, std::optional<FixtureFormat> format) {
  if (!format) format = FindFixtureFormat(path.substr(path.rfind('.') + 1));
  if (!format && !table.empty()) {
    return absl::InvalidArgumentError(absl::StrCat(
        path, " ends with neither .csv nor .jsonl; rename it, or give its format as an argument"));
  }
  const engine::FileSystem& files = session.files();
  ASSIGN_OR_RETURN(const engine::Path parsed, files.ParseLocal(path));
  ASSIGN_OR_RETURN(const std::optional<engine::FileInfo> found, files.Stat(parsed));
  if (found && found->size > kMostFixtureBytes)
    return AtFixture(path, FixtureTooLarge(kMostFixtureBytes, "bytes"));
  ASSIGN_OR_RETURN(const std::string text, files.ReadAll(parsed));
  return LoadFixture(session, {format.value_or(FixtureFormat::kScript), text, path}, table);
}

}  // namespace hivebase::hive

namespace hivebase {

absl::Status TestControls::LoadFixture(const std::string& path, absl::string_view table) const {
  hive::SessionState session(*engine_, {.on_note = engine_->options().on_note});
  return hive::LoadFixtureFile(session, path, table, std::nullopt);
}

absl::Status TestControls::LoadFixtureText(FixtureFormat format, absl::string_view text,
                                           absl::string_view table) const {
  hive::SessionState session(*engine_, {.on_note = engine_->options().on_note});
  return hive::LoadFixture(session, {format, text}, table);
}

}  // namespace hivebase
