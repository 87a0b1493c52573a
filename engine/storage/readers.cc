#include "engine/storage/readers.h"

#include <algorithm>

namespace hivebase::engine {

void Readers::Add(std::span<const uint64_t> ids) {
  const auto is_excluded = [this](uint64_t id) {
    const auto found = counts_.find(id);
    return found != counts_.end() && found->second == kExcluded;
  };
  std::unique_lock lock(mutex_);
  readmitted_.wait(lock, [&] { return std::ranges::none_of(ids, is_excluded); });
  for (const uint64_t id : ids) ++counts_[id];
}

void Readers::Remove(std::span<const uint64_t> ids) {
  const std::lock_guard lock(mutex_);
  for (const uint64_t id : ids) {
    if (--counts_[id] == 0) counts_.erase(id);
  }
}

bool Readers::TryExclude(std::span<const uint64_t> ids) {
  const std::lock_guard lock(mutex_);
  if (std::ranges::any_of(ids, [this](uint64_t id) { return counts_.contains(id); })) return false;
  for (const uint64_t id : ids) counts_[id] = kExcluded;
  return true;
}

void Readers::Readmit(std::span<const uint64_t> ids) {
  const std::lock_guard lock(mutex_);
  for (const uint64_t id : ids) counts_.erase(id);
  readmitted_.notify_all();
}

}  // namespace hivebase::engine
