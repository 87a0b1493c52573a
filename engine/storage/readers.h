#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <span>

#include "absl/container/flat_hash_map.h"

namespace hivebase::engine {

// Counts the snapshots through which each data id is read. Thread-safe.
class Readers {
 public:
  // Waits while any of `ids` is excluded.
  void Add(std::span<const uint64_t> ids);
  void Remove(std::span<const uint64_t> ids);

  // If none of `ids` has a reader, keeps readers from them until Readmit, and returns true.
  bool TryExclude(std::span<const uint64_t> ids);
  void Readmit(std::span<const uint64_t> ids);

 private:
  static constexpr int kExcluded = -1;

  std::mutex mutex_;
  std::condition_variable readmitted_;
  absl::flat_hash_map<uint64_t, int> counts_;  // None is zero.
};

}  // namespace hivebase::engine
