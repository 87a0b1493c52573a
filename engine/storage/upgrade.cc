#include "engine/storage/upgrade.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "engine/base/status_macros.h"
#include "engine/storage/cursor.h"
#include "engine/storage/keys.h"
#include "engine/storage/store.h"

namespace hivebase::engine {
namespace {

// Only the overflow's sorts after it.
constexpr char kOldLogSpace = 'L';

std::string UpgradedKey(absl::string_view key) {
  const uint64_t id = DataIdOf(key);
  absl::string_view rest = key.substr(kSpacePrefixBytes);
  if (key[kDataPrefixBytes] != kOldLogSpace)
    return absl::StrCat(SpacePrefix(id, Space::kOverflow), rest);
  // An ordered row, which ends in two bytes of its own, and then the index.
  const auto index = static_cast<uint8_t>(rest.back());
  rest.remove_suffix(3);
  return SpacePrefix(id, LogSpace(index)) +
         absl::StrReplaceAll(rest, {{absl::string_view("\0\xFF", 2), absl::string_view("\0", 1)}});
}

}  // namespace

absl::Status UpgradeFromFormat1(Store& store) {
  WriteBatch batch(store);
  Cursor data(store, nullptr, std::string(1, kDataTag));
  for (data.SeekToFirst(); data.valid();) {
    if (data.key()[kDataPrefixBytes] < kOldLogSpace) {
      data.SeekAtOrAfter(DataPrefix(kDataTag, DataIdOf(data.key())) + kOldLogSpace);
      continue;
    }
    batch.Put(UpgradedKey(data.key()), data.value());
    batch.Delete(data.key());
    if (batch.size_bytes() > kBatchBytes) RETURN_IF_ERROR(store.Write(batch));
    data.Next();
  }
  RETURN_IF_ERROR(data.status());
  RETURN_IF_ERROR(store.Write(batch));
  return store.Sync();
}

}  // namespace hivebase::engine
