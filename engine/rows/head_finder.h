#pragma once

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "engine/catalog/table_schema.h"
#include "engine/rows/head.h"
#include "engine/rows/run_keys.h"
#include "engine/storage/space_reader.h"

namespace hivebase::engine {

// Reads the heads of the rows that one write changes, which come in order. A row beyond all others
// costs no read.
class HeadFinder {
 public:
  HeadFinder(Store& store, FamilyData& family)
      : store_(store), family_(family), keys_(family.id), heads_(store, nullptr) {}

  // Returns an empty head for a new row. It borrows from the finder until the next call.
  absl::StatusOr<Head> Find(absl::string_view row);
  // If `row` is known to be beyond all others, notes that it is about to be written.
  bool ClaimHighest(absl::string_view row);

 private:
  Store& store_;
  FamilyData& family_;
  RunKeys keys_;
  SpaceReader heads_;
};

}  // namespace hivebase::engine
