// The layout of RocksDB's key space. docs/storage.md describes it.

#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "absl/strings/string_view.h"
#include "boost/endian/conversion.hpp"
#include "hivebase/bytes.h"

namespace hivebase::engine {

inline constexpr absl::string_view kMetadataPrefix = "M";
inline constexpr absl::string_view kGarbagePrefix = "G";
inline constexpr absl::string_view kNextIdKey = "N";

// What the keys of data start with. History is apart so that RocksDB can merge overwritten heads
// without rewriting the far greater bulk of what they displaced.
inline constexpr char kDataTag = 'D';
inline constexpr char kHistoryTag = 'E';
inline constexpr std::array kDataTags{kDataTag, kHistoryTag};

inline bool IsHistoryKey(absl::string_view key) { return !key.empty() && key[0] == kHistoryTag; }

// The parts of the data under one id.
enum class Space : char {
  kBlob = 'B',
  kFlushed = 'F',
  kHeads = 'H',
  kOverflow = 'O',
  kFirstLog = 'a',
};

// Each index of the rows' logs has a space, so one overwrite of a table overlaps no other.
inline Space LogSpace(uint64_t index) {
  return static_cast<Space>(static_cast<char>(Space::kFirstLog) + index);
}

inline constexpr size_t kDataPrefixBytes = 9;
inline constexpr size_t kSpacePrefixBytes = kDataPrefixBytes + 1;

inline void WriteSpacePrefix(char* out, uint64_t id, Space space) {
  out[0] = space >= Space::kOverflow ? kHistoryTag : kDataTag;
  boost::endian::store_big_u64(reinterpret_cast<uint8_t*>(out + 1), id);
  out[kDataPrefixBytes] = static_cast<char>(space);
}

inline std::string SpacePrefix(uint64_t id, Space space) {
  std::string prefix(kSpacePrefixBytes, '\0');
  WriteSpacePrefix(prefix.data(), id, space);
  return prefix;
}

inline std::string DataPrefix(char tag, uint64_t id) { return tag + ToBytes(id); }

inline uint64_t DataIdOf(absl::string_view key) {
  return FromBytes<uint64_t>(key.substr(1, kDataPrefixBytes - 1)).value();
}

inline std::string GarbageKey(uint64_t id) { return std::string(kGarbagePrefix) + ToBytes(id); }

}  // namespace hivebase::engine
