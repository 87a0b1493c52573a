#include "engine/storage/garbage.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "engine/base/status_macros.h"
#include "engine/storage/cursor.h"
#include "engine/storage/keys.h"
#include "engine/storage/store.h"

namespace hivebase::engine {
namespace {

constexpr size_t kMostWaitingIds = 256;
constexpr uint64_t kMostWaitingBytes = uint64_t{4} << 20;

// Range deletions slow every later read as they pile up, so each must stand for this much.
constexpr size_t kKeysWorthARange = 10000;
constexpr uint64_t kBytesWorthARange = uint64_t{16} << 20;
constexpr uint64_t kIdsWorthARange = 64;

using Keys = std::vector<std::string>;

// Returns nothing if the data is worth a range.
absl::StatusOr<std::optional<Keys>> ListIfFew(Cursor data, size_t most_keys) {
  Keys keys;
  uint64_t bytes = 0;
  for (data.SeekToFirst(); data.valid(); data.Next()) {
    keys.emplace_back(data.key());
    bytes += data.value().size();
    if (keys.size() > most_keys || bytes > kBytesWorthARange) return std::nullopt;
  }
  RETURN_IF_ERROR(data.status());
  return keys;
}

}  // namespace

absl::Status Garbage::Add(uint64_t id) {
  uint64_t bytes = 0;
  for (const char tag : kDataTags)
    bytes += store_.ApproximateBytes(DataPrefix(tag, id), DataPrefix(tag, id + 1));
  {
    const std::lock_guard lock(mutex_);
    waiting_.push_back(id);
    waiting_bytes_ += bytes;
    if (waiting_.size() < kMostWaitingIds && waiting_bytes_ < kMostWaitingBytes)
      return absl::OkStatus();
  }
  return Sweep();
}

absl::Status Garbage::Sweep() {
  std::vector<uint64_t> ids;
  {
    const std::lock_guard lock(mutex_);
    ids = std::exchange(waiting_, {});
    waiting_bytes_ = 0;
  }
  std::ranges::sort(ids);
  for (auto first = ids.begin(); first != ids.end();) {
    auto last = first;
    while (last + 1 != ids.end() && last[1] <= *last + 1) ++last;
    RETURN_IF_ERROR(DeleteIds(*first, *last + 1));
    first = last + 1;
  }
  return absl::OkStatus();
}

absl::Status Garbage::DeleteIds(uint64_t first, uint64_t end) {
  const bool many_ids = end - first >= kIdsWorthARange;
  WriteBatch batch(store_);
  std::vector<char> large;
  for (const char tag : kDataTags) {
    const std::string begin_key = DataPrefix(tag, first);
    const std::string end_key = DataPrefix(tag, end);
    ASSIGN_OR_RETURN(
        const std::optional<Keys> keys,
        ListIfFew(Cursor(store_, nullptr, begin_key, end_key), many_ids ? 0 : kKeysWorthARange));
    if (keys) {
      for (const std::string& key : *keys) batch.Delete(key);
      continue;
    }
    batch.DeleteRange(begin_key, end_key);
    if (store_.ApproximateBytes(begin_key, end_key) >= kMostWaitingBytes) large.push_back(tag);
  }
  if (many_ids) {
    batch.DeleteRange(GarbageKey(first), GarbageKey(end));
  } else {
    for (uint64_t id = first; id < end; ++id) batch.Delete(GarbageKey(id));
  }
  RETURN_IF_ERROR(store_.Write(batch));
  for (const char tag : large)
    RETURN_IF_ERROR(store_.Compact(DataPrefix(tag, first), DataPrefix(tag, end)));
  return absl::OkStatus();
}

}  // namespace hivebase::engine
