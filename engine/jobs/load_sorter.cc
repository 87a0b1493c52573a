#include "engine/jobs/load_sorter.h"

#include <algorithm>

#include "engine/base/status_macros.h"
#include "engine/hfile/key_value.h"
#include "engine/write/new_cells.h"

namespace hivebase::engine {

absl::Status LoadSorter::Add(std::span<const CellView> cells) {
  for (size_t i = 0; i < cells.size(); ++i) {
    if (i > 0 && SameRowAndFamily(cells[i], cells[i - 1])) continue;
    RETURN_IF_ERROR(CheckKeyLengths(cells[i]));
    families_.insert(std::string(cells[i].family));
  }
  return sorter_.Add(cells);
}

absl::StatusOr<const CellView*> LoadSorter::Next(absl::string_view family) {
  if (unread_.empty()) {
    ASSIGN_OR_RETURN(row_, sorter_.Next());
    if (row_ == nullptr) return nullptr;
    std::vector<StoredCell>& cells = sorter_.DecodeRow();
    PutInOrder(cells);
    unread_ = cells;
    if (!SameBytes(row_->family, family)) return nullptr;  // The next stream starts with it.
  }
  const StoredCell& cell = unread_.front();
  unread_ = unread_.subspan(1);
  cell_ = {row_->key,      row_->family, cell.qualifier, cell.value,
           cell.timestamp, cell.type,    cell.ttl_millis};
  return &cell_;
}

std::vector<FamilyLoad> LoadSorter::Streams() {
  std::vector<FamilyLoad> streams;
  streams.reserve(families_.size());
  for (const std::string& family : families_)
    streams.push_back({family, [this, &family] { return Next(family); }});
  return streams;
}

absl::Status WriteFamilyHFiles(const FileSystem& files, const Path& directory,
                               const FamilyLoad& cells, const std::vector<std::string>& split_keys,
                               const HFileOptions& options) {
  ASSIGN_OR_RETURN(const CellView* cell, cells.next());
  while (cell != nullptr) {
    const auto end = std::upper_bound(split_keys.begin(), split_keys.end(), cell->row);
    ASSIGN_OR_RETURN(HFileWriter writer,
                     HFileWriter::Create(files, directory.Child(cells.family), options));
    while (cell != nullptr && (end == split_keys.end() || cell->row < *end)) {
      RETURN_IF_ERROR(writer.Append(*cell));
      ASSIGN_OR_RETURN(cell, cells.next());
    }
    RETURN_IF_ERROR(writer.Finish(files).status());
  }
  return absl::OkStatus();
}

}  // namespace hivebase::engine
