#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "engine/storage/cursor.h"

namespace hivebase::engine {

// Looks up the keys of one space. Neighbours in order cost a step each, and others a lookup.
// Without a snapshot, it may miss what was written since it was made.
class SpaceReader {
 public:
  SpaceReader(Store& store, const Snapshot* snapshot) : store_(store), snapshot_(snapshot) {}

  // The value is valid until the next call.
  absl::StatusOr<std::optional<absl::string_view>> Find(absl::string_view key);

 private:
  // Tries to bring the cursor to `key`, or past it if it is missing.
  bool WalkTo(absl::string_view key);
  bool StopWalking();

  Store& store_;
  const Snapshot* snapshot_;
  std::string fetched_;

  std::optional<Cursor> cursor_;
  bool walking_ = false;
  std::string last_key_;  // While walking.
  // Each seek that leads to no walk doubles the lookups made before the next.
  static constexpr int64_t kLeastPatience = 4;
  int64_t patience_ = kLeastPatience;
  int64_t lookups_left_ = patience_;
};

}  // namespace hivebase::engine
