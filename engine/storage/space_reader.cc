#include "engine/storage/space_reader.h"

#include "engine/base/status_macros.h"
#include "engine/storage/keys.h"
#include "engine/storage/store.h"

namespace hivebase::engine {

absl::StatusOr<std::optional<absl::string_view>> SpaceReader::Find(absl::string_view key) {
  if (!WalkTo(key)) {
    ASSIGN_OR_RETURN(const bool found, store_.Get(snapshot_, key, fetched_));
    return found ? std::optional<absl::string_view>(fetched_) : std::nullopt;
  }
  last_key_.assign(key.data(), key.size());
  if (!cursor_->valid()) RETURN_IF_ERROR(cursor_->status());
  return cursor_->valid() && cursor_->key() == key ? std::optional(cursor_->value()) : std::nullopt;
}

bool SpaceReader::WalkTo(absl::string_view key) {
  // About as many as take the time of one lookup.
  constexpr int kMostSteps = 6;
  if (!walking_) {
    if (--lookups_left_ > 0) return false;
    if (!cursor_) cursor_.emplace(store_, snapshot_, std::string(key.substr(0, kSpacePrefixBytes)));
    cursor_->SeekAtOrAfter(key);
    return walking_ = true;
  }
  if (key < last_key_) return StopWalking();
  for (int steps = 0; cursor_->valid() && cursor_->key() < key; ++steps) {
    if (steps == kMostSteps) return StopWalking();
    cursor_->Next();
  }
  if (patience_ > kLeastPatience) --patience_;
  return true;
}

bool SpaceReader::StopWalking() {
  lookups_left_ = patience_ *= 2;
  return walking_ = false;
}

}  // namespace hivebase::engine
