#include "engine/rows/head_finder.h"

#include "engine/base/status_macros.h"
#include "engine/storage/keys.h"
#include "engine/storage/store.h"

namespace hivebase::engine {

absl::StatusOr<Head> HeadFinder::Find(absl::string_view row) {
  if (!family_.highest_row) {
    cursor().SeekToLast();
    RETURN_IF_ERROR(cursor_->status());
    family_.highest_row.emplace(cursor_->valid() ? cursor_->key().substr(kSpacePrefixBytes) : "");
  }
  if (ClaimHighest(row)) return Head{};
  const absl::string_view key = keys_.Head(row);
  if (WalkTo(key)) {
    if (cursor_->valid()) return cursor_->key() == key ? Head::Decode(cursor_->value()) : Head{};
    RETURN_IF_ERROR(cursor_->status());
    return Head{};
  }
  ASSIGN_OR_RETURN(const bool found, store_.Get(nullptr, key, fetched_));
  return found ? Head::Decode(fetched_) : Head{};
}

bool HeadFinder::ClaimHighest(absl::string_view row) {
  if (!family_.highest_row || CompareShort(row, *family_.highest_row) <= 0) return false;
  family_.highest_row->assign(row.data(), row.size());
  return true;
}

bool HeadFinder::WalkTo(absl::string_view key) {
  // About as many as take the time of one lookup.
  constexpr int kMostSteps = 6;
  if (!walking_) {
    if (--lookups_left_ > 0) return false;
    cursor().SeekAtOrAfter(key);
    return walking_ = true;
  }
  for (int steps = 0; cursor_->valid() && cursor_->key() < key; ++steps) {
    if (steps == kMostSteps) {
      lookups_left_ = patience_ *= 2;
      return walking_ = false;
    }
    cursor_->Next();
  }
  if (patience_ > kLeastPatience) --patience_;
  return true;
}

Cursor& HeadFinder::cursor() {
  if (!cursor_) cursor_.emplace(store_, nullptr, SpacePrefix(family_.id, Space::kHeads));
  return *cursor_;
}

}  // namespace hivebase::engine
