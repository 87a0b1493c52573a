#include "engine/rows/head_finder.h"

#include <optional>

#include "engine/base/status_macros.h"
#include "engine/storage/cursor.h"
#include "engine/storage/keys.h"

namespace hivebase::engine {

absl::StatusOr<Head> HeadFinder::Find(absl::string_view row) {
  if (!family_.highest_row) {
    Cursor last(store_, nullptr, SpacePrefix(family_.id, Space::kHeads));
    last.SeekToLast();
    RETURN_IF_ERROR(last.status());
    family_.highest_row.emplace(last.valid() ? last.key().substr(kSpacePrefixBytes) : "");
  }
  if (ClaimHighest(row)) return Head{};
  ASSIGN_OR_RETURN(const std::optional<absl::string_view> value, heads_.Find(keys_.Head(row)));
  return value ? Head::Decode(*value) : Head{};
}

bool HeadFinder::ClaimHighest(absl::string_view row) {
  if (!family_.highest_row || CompareShort(row, *family_.highest_row) <= 0) return false;
  family_.highest_row->assign(row.data(), row.size());
  return true;
}

}  // namespace hivebase::engine
