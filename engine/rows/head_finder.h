#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "engine/catalog/table_schema.h"
#include "engine/rows/head.h"
#include "engine/rows/run_keys.h"
#include "engine/storage/cursor.h"

namespace hivebase::engine {

// Reads the heads of the rows that one write changes, which come in order. A row beyond all others
// costs no read, neighbouring rows a step each, and scattered ones a lookup.
class HeadFinder {
 public:
  HeadFinder(Store& store, FamilyData& family) : store_(store), family_(family), keys_(family.id) {}

  // Returns an empty head for a new row. It borrows from the finder until the next call.
  absl::StatusOr<Head> Find(absl::string_view row);
  // If `row` is known to be beyond all others, notes that it is about to be written.
  bool ClaimHighest(absl::string_view row);

 private:
  // Tries to bring the cursor to `key`, or past it if it is missing.
  bool WalkTo(absl::string_view key);
  Cursor& cursor();

  Store& store_;
  FamilyData& family_;
  RunKeys keys_;
  std::string fetched_;

  std::optional<Cursor> cursor_;
  bool walking_ = false;
  // Each seek that leads to no walk doubles the lookups made before the next.
  static constexpr int64_t kLeastPatience = 4;
  int64_t patience_ = kLeastPatience;
  int64_t lookups_left_ = patience_;
};

}  // namespace hivebase::engine
