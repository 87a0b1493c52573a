// Puts cells of any order into the form that HFiles and bulk loads need.

#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "engine/files/file_system.h"
#include "engine/hfile/hfile_writer.h"
#include "engine/table/whole_table.h"
#include "engine/write/cell_sorter.h"
#include "hivebase/cell.h"

namespace hivebase::engine {

// Of equal cells it keeps the last.
class LoadSorter {
 public:
  absl::Status Add(std::span<const CellView> cells);

  // Ends the adding. The streams borrow from this sorter, and each must be read out in its turn.
  std::vector<FamilyLoad> Streams();

 private:
  absl::StatusOr<const CellView*> Next(absl::string_view family);

  CellSorter sorter_;
  std::set<std::string, decltype(&CellSorter::ComesBefore)> families_{CellSorter::ComesBefore};

  const CellSorter::Row* row_ = nullptr;
  std::span<const StoredCell> unread_;
  CellView cell_;
};

// Writes `cells` in their family's folder below `directory`, starting a new HFile at each of the
// ascending `split_keys`.
absl::Status WriteFamilyHFiles(const FileSystem& files, const Path& directory,
                               const FamilyLoad& cells, const std::vector<std::string>& split_keys,
                               const HFileOptions& options);

}  // namespace hivebase::engine
