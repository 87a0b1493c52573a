#include "tests/end_to_end/crashes/subject.h"

#include <algorithm>
#include <filesystem>
#include <functional>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/base/status_macros.h"
#include "engine/catalog/catalog.h"
#include "engine/engine.h"
#include "engine/files/file_system.h"
#include "engine/read/table_scanner.h"
#include "engine/storage/cursor.h"
#include "engine/storage/keys.h"
#include "engine/storage/store_options.h"
#include "engine/table/whole_table.h"
#include "hivebase/bytes.h"
#include "hivebase/test_controls.h"

namespace hivebase::test {
namespace {

using Strings = std::vector<std::string>;

constexpr char kWarehouse[] = "/user/hive/warehouse";

absl::StatusOr<Version> ParseVersion(absl::string_view key, absl::string_view value) {
  Version version;
  const absl::string_view stamp = value.substr(0, value.find('.')).substr(value.find('@') + 1);
  if (absl::SimpleAtoi(key, &version.row) && absl::SimpleAtoi(stamp, &version.stamp) &&
      value == version.Value()) {
    return version;
  }
  return absl::DataLossError(absl::StrCat("row ", key, " has a value that nobody wrote: ", value));
}

absl::Status HalfWritten(absl::string_view key) {
  return absl::DataLossError(absl::StrCat("row ", key, " is half written"));
}

absl::StatusOr<Rows> ReadCells(ResultScanner scanner) {
  Rows rows;
  while (const RowView* row = scanner.NextView()) {
    const CellView* cells = row->cells.data();
    const size_t versions = row->cells.size() / kColumns.size();
    if (row->cells.size() % kColumns.size() != 0) return HalfWritten(cells->row);
    for (size_t age = versions; age-- > 0;) {
      ASSIGN_OR_RETURN(rows.emplace_back(), ParseVersion(cells->row, cells[age].value));
      for (size_t column = 0; column < kColumns.size(); ++column) {
        const CellView& cell = cells[(column * versions) + age];
        if (cell.qualifier != kColumns[column].second || cell.value != cells[age].value)
          return HalfWritten(cell.row);
      }
    }
  }
  RETURN_IF_ERROR(scanner.status());
  return rows;
}

absl::Status ReadHBase(const Database& database, Objects& objects) {
  engine::Engine& engine = database.engine();
  Scan scan;
  scan.ReadVersions(kAllVersions);
  for (const std::string& name : database.GetAdmin().ListTableNames()) {
    // The public API would not scan a disabled table.
    ASSIGN_OR_RETURN(const engine::TableSchemaPtr schema, engine.catalog().Find(name));
    ASSIGN_OR_RETURN(auto scanner, engine::TableScanner::Open(engine, schema, scan));
    ASSIGN_OR_RETURN(objects["hbase " + name], ReadCells(ResultScanner(std::move(scanner))));
    if (!schema->enabled) objects["disabled " + name];
  }
  for (const SnapshotDescription& snapshot : database.GetAdmin().ListSnapshots()) {
    ASSIGN_OR_RETURN(ResultScanner scanner, engine::ScanSnapshot(engine, snapshot.name, scan));
    ASSIGN_OR_RETURN(objects["snapshot " + snapshot.name], ReadCells(std::move(scanner)));
  }
  return absl::OkStatus();
}

absl::Status ForEachRow(Session& session, const std::string& query,
                        const std::function<absl::Status(const Batch&, size_t)>& use) {
  ASSIGN_OR_RETURN(QueryResult result, session.Query(query));
  while (true) {
    ASSIGN_OR_RETURN(const Batch batch, result.NextBatch());
    if (batch.rows == 0) return absl::OkStatus();
    for (size_t row = 0; row < batch.rows; ++row) RETURN_IF_ERROR(use(batch, row));
  }
}

absl::StatusOr<Rows> ReadHiveTable(Session& session, const std::string& name) {
  Rows rows;
  RETURN_IF_ERROR(
      ForEachRow(session, "SELECT key, x, y, z FROM " + name, [&](const Batch& batch, size_t row) {
        const auto text = [&](int column) {
          return batch.columns[column]->IsNull(row) ? "NULL" : batch.columns[column]->StringAt(row);
        };
        ASSIGN_OR_RETURN(rows.emplace_back(), ParseVersion(text(0), text(1)));
        return text(1) == text(2) && text(1) == text(3) ? absl::OkStatus() : HalfWritten(text(0));
      }));
  std::ranges::sort(rows);
  return rows;
}

absl::StatusOr<Strings> ListFolder(const Database& database, const std::string& folder) {
  ASSIGN_OR_RETURN(const auto entries,
                   engine::FileSystem(database.engine()).List({.path = folder}));
  Strings names;
  for (const engine::FileInfo& entry : entries) names.push_back(entry.path.Name());
  return names;
}

// Returns what a SHOW statement lists, each of which must be an entry of `folder`, and no more.
absl::StatusOr<Strings> ShowFolders(const Database& database, Session& session,
                                    const std::string& show, const std::string& folder) {
  Strings names;
  RETURN_IF_ERROR(ForEachRow(session, show, [&](const Batch& batch, size_t row) {
    names.emplace_back(batch.columns[0]->StringAt(row));
    return absl::OkStatus();
  }));
  ASSIGN_OR_RETURN(const Strings folders, ListFolder(database, folder));
  if (names == folders) return names;
  return absl::DataLossError(absl::StrCat(show, " gives [", absl::StrJoin(names, " "), "], but ",
                                          folder, " has [", absl::StrJoin(folders, " "), "]"));
}

absl::Status ReadHive(const Database& database, Objects& objects) {
  Session session = database.NewSession();
  ASSIGN_OR_RETURN(const Strings tables, ShowFolders(database, session, "SHOW TABLES", kWarehouse));
  for (const std::string& name : tables) {
    ASSIGN_OR_RETURN(objects["hive " + name], ReadHiveTable(session, name));
  }
  if (objects.contains("hive parted")) {
    RETURN_IF_ERROR(ShowFolders(database, session, "SHOW PARTITIONS parted",
                                absl::StrCat(kWarehouse, "/parted"))
                        .status());
  }
  return absl::OkStatus();
}

absl::Status CheckNoKeys(const Database& database, absl::string_view prefix) {
  engine::Cursor keys(database.engine().store(), nullptr, std::string(prefix));
  keys.SeekToFirst();
  return keys.valid() ? absl::DataLossError("leaked: " + ToStringBinary(keys.key()))
                      : keys.status();
}

}  // namespace

absl::Status Subject::Reopen() {
  Close();
  const engine::StoreOptionsScope scope([&](rocksdb::Options& options) {
    options.env = &disk_.env();
    if (cramped_) options.write_buffer_size = size_t{64} << 10;
  });
  ASSIGN_OR_RETURN(database_,
                   Database::Open(folder_ + "/store", {.clock = clock_, .allow_reset = true}));
  if (cramped_) {
    engine::RowLimits& limits = database_->engine().row_limits();
    limits.head_bytes = 200;
    limits.whole_row_bytes = 400;
    limits.run_bytes = 100;
    limits.log_runs = 1;
  }
  session_ =
      database_->NewSession({.settings = {{"hive.exec.dynamic.partition.mode", "nonstrict"}}});
  return absl::OkStatus();
}

void Subject::Close() {
  session_.reset();
  database_.reset();
}

absl::StatusOr<State> Subject::Read() const {
  State state;
  RETURN_IF_ERROR(ReadHBase(*database_, state.live));
  RETURN_IF_ERROR(ReadHive(*database_, state.live));
  if (!database_->GetTestControls().ListStates().empty()) state.saved.emplace();
  return state;
}

absl::Status Subject::CheckTidy() const {
  ASSIGN_OR_RETURN(const Strings scratch, ListFolder(*database_, "/tmp/hive"));
  if (!scratch.empty()) return absl::DataLossError("leaked: /tmp/hive/" + scratch.front());
  for (const auto& file : std::filesystem::directory_iterator(folder_ + "/store/rocksdb")) {
    if (absl::StrContains(file.path().filename().string(), "ingest"))
      return absl::DataLossError("leaked: " + file.path().string());
  }
  return absl::OkStatus();
}

absl::StatusOr<State> Subject::ReadAndEmpty() {
  const TestControls controls = database_->GetTestControls();
  ASSIGN_OR_RETURN(State state, Read());
  if (state.saved) {
    RETURN_IF_ERROR(controls.Restore(kSavedState));
    ASSIGN_OR_RETURN(const State restored, Read());
    state.saved = restored.live;
    RETURN_IF_ERROR(controls.DeleteState(kSavedState));
  }
  RETURN_IF_ERROR(controls.Reset());
  RETURN_IF_ERROR(Reopen());  // Small garbage waits until then.
  for (const char& tag : engine::kDataTags) RETURN_IF_ERROR(CheckNoKeys(*database_, {&tag, 1}));
  RETURN_IF_ERROR(CheckNoKeys(*database_, engine::kGarbagePrefix));
  RETURN_IF_ERROR(CheckNoKeys(*database_, engine::kMetadataPrefix));
  return state;
}

}  // namespace hivebase::test
