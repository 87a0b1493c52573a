#include "engine/write/new_cells.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "engine/base/status_macros.h"
#include "engine/read/request_checks.h"
#include "hivebase/bytes.h"
#include "hivebase/errors.h"

namespace hivebase::engine {
namespace {

constexpr size_t kLongestFamily = 127;

constexpr auto kNotBefore = [](const StoredCell& a, const StoredCell& b) {
  return !SortsBefore(a, b);
};

}  // namespace

[[gnu::noinline]] absl::Status CheckCell(const CellView& cell) {
  RETURN_IF_ERROR(CheckRowKey(cell.row));
  RETURN_IF_ERROR(CheckTimestamp(cell.timestamp));
  if (cell.family.size() > kLongestFamily) {
    return MakeError(Exception::kIllegalArgument, absl::StrCat("Family > ", kLongestFamily));
  }
  if (CellSize(cell) <= kLargestCell) return absl::OkStatus();
  constexpr size_t kShown = 64;
  return MakeError(Exception::kDoNotRetryIO,
                   absl::StrCat("Cell[", ToStringBinary(cell.row.substr(0, kShown)), "/",
                                ToStringBinary(cell.family), ":",
                                ToStringBinary(cell.qualifier.substr(0, kShown)), "] with size ",
                                CellSize(cell), " exceeds limit of ", kLargestCell, " bytes"));
}

bool AreInOrder(std::span<const StoredCell> cells) {
  return std::ranges::adjacent_find(cells, kNotBefore) == cells.end();
}

void PutInOrder(std::vector<StoredCell>& cells) {
  if (AreInOrder(cells)) return;
  std::ranges::reverse(cells);
  std::ranges::stable_sort(cells, SortsBefore);
  cells.erase(std::unique(cells.begin(), cells.end(), kNotBefore), cells.end());
}

}  // namespace hivebase::engine
