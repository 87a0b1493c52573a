// The keys of a row's runs.

#pragma once

#include <cstdint>

#include "absl/strings/string_view.h"
#include "engine/base/byte_buffer.h"
#include "engine/rows/run.h"
#include "engine/storage/keys.h"

namespace hivebase::engine {

// Builds keys for one family, in a buffer that each call reuses.
class RunKeys {
 public:
  explicit RunKeys(uint64_t data_id) : data_id_(data_id) {}

  absl::string_view Head(absl::string_view row);
  absl::string_view Log(absl::string_view row, uint64_t index);
  // An overflow run's key is a bound: no cell in it sorts later. So a seek finds a cell's run.
  absl::string_view Overflow(absl::string_view row, uint32_t generation, const StoredCell& bound);
  // The key of a row's last overflow run, which is above every cell.
  absl::string_view LastOverflow(absl::string_view row, uint32_t generation);
  // What the keys of a row's overflow runs start with.
  absl::string_view OverflowPrefix(absl::string_view row, uint32_t generation);

 private:
  void Start(Space space);

  uint64_t data_id_;
  ByteBuffer key_;
};

}  // namespace hivebase::engine
