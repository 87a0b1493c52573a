#include "hivebase/bulk_load.h"

#include <string>

#include "engine/base/status_macros.h"
#include "engine/catalog/names.h"
#include "engine/engine.h"
#include "engine/jobs/load_hfiles.h"
#include "engine/jobs/load_sorter.h"
#include "hivebase/database.h"
#include "hivebase/errors.h"

namespace hivebase {

absl::StatusOr<BulkLoadResult> BulkLoad(const Database& database, absl::string_view directory,
                                        absl::string_view table, const BulkLoadOptions& options) {
  ASSIGN_OR_RETURN(const engine::Path path, engine::Path::Parse(directory));
  const engine::FileSystem files(database.engine(), std::nullopt, options.on_note);
  return engine::LoadHFiles(database.engine(), files, {path}, table, options, nullptr);
}

absl::Status WriteHFiles(const Database& database, absl::string_view directory,
                         std::span<const CellView> cells, absl::string_view compression) {
  ASSIGN_OR_RETURN(const engine::Path path, engine::Path::Parse(directory));
  const engine::HFileOptions options{.compression = std::string(compression),
                                     .now_millis = database.engine().clock().NowMillis()};
  engine::LoadSorter sorter;
  for (CellView cell : cells) {
    if (cell.row.empty()) return MakeError(Exception::kIllegalArgument, "Row length is 0");
    if (cell.timestamp == kLatestTimestamp) cell.timestamp = options.now_millis;
    RETURN_IF_ERROR(sorter.Add({&cell, 1}));
  }
  const std::vector<engine::FamilyLoad> families = sorter.Streams();
  for (const engine::FamilyLoad& family : families) {
    RETURN_IF_ERROR(engine::CheckFamilyName(family.family));
  }
  const engine::FileSystem files(database.engine());
  for (const engine::FamilyLoad& family : families) {
    RETURN_IF_ERROR(engine::WriteFamilyHFiles(files, path, family, {}, options));
  }
  return absl::OkStatus();
}

}  // namespace hivebase
