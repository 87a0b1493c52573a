#pragma once

#include <cstdint>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "engine/rows/run.h"
#include "engine/rows/run_keys.h"
#include "engine/storage/space_reader.h"

namespace hivebase::engine {

// The error for a head that speaks of a run that is not there.
absl::Status MissingRun();

// Reads the logs of one family's rows, fastest in order.
class LogReader {
 public:
  LogReader(Store& store, const Snapshot* snapshot) : store_(store), snapshot_(snapshot) {}

  // Appends the cells of a log of `count` runs, unsorted. They are valid until the next call.
  absl::Status Read(RunKeys& keys, absl::string_view row, uint64_t count,
                    std::vector<StoredCell>& cells);

 private:
  Store& store_;
  const Snapshot* snapshot_;
  std::vector<SpaceReader> spaces_;  // By index.
};

}  // namespace hivebase::engine
