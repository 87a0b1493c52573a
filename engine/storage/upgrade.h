#pragma once

#include "absl/status/status.h"

namespace hivebase::engine {

class Store;

// Moves the logs and overflows of a format 1 store, which lie among its heads, to their keys of
// today. Each run moves atomically, so a call that is cut short can be made again.
absl::Status UpgradeFromFormat1(Store& store);

}  // namespace hivebase::engine
