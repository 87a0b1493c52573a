// The varints and length-prefixed strings that stored records are made of.

#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>

#include "absl/strings/string_view.h"
#include "boost/endian/conversion.hpp"

namespace hivebase::engine {

inline constexpr size_t kMaxVarintBytes = 10;

inline size_t VarintSize(uint64_t value) { return (std::bit_width(value | 1) + 6) / 7; }

// Returns the end of what it wrote.
inline char* WriteVarint(char* out, uint64_t value) {
  for (; value >= 0x80; value >>= 7) *out++ = static_cast<char>(value | 0x80);
  *out++ = static_cast<char>(value);
  return out;
}

// Returns the end of what it wrote. Most qualifiers and values are too short to repay a call.
inline char* WriteBytes(char* out, absl::string_view bytes) {
  const char* const in = bytes.data();
  const size_t size = bytes.size();
  if (size > 16) {
    std::memcpy(out, in, size);
  } else if (size > 8) {
    std::memcpy(out, in, 8);
    std::memcpy(out + size - 8, in + size - 8, 8);
  } else if (size >= 4) {
    std::memcpy(out, in, 4);
    std::memcpy(out + size - 4, in + size - 4, 4);
  } else if (size > 0) {
    out[0] = in[0];
    out[size / 2] = in[size / 2];
    out[size - 1] = in[size - 1];
  }
  return out + size;
}

// As string_view::compare, for strings that are mostly too short to repay a call.
inline int CompareShort(absl::string_view a, absl::string_view b) {
  const size_t common = std::min(a.size(), b.size());
  if (common > 16) return a.compare(b);
  if (common >= 8) {
    for (const size_t start : {size_t{0}, common - 8}) {
      const auto word = [start](absl::string_view bytes) {
        return boost::endian::load_big_u64(reinterpret_cast<const uint8_t*>(bytes.data() + start));
      };
      if (word(a) != word(b)) return word(a) < word(b) ? -1 : 1;
    }
  } else {
    for (size_t i = 0; i < common; ++i) {
      if (a[i] != b[i]) return static_cast<uint8_t>(a[i]) - static_cast<uint8_t>(b[i]);
    }
  }
  return static_cast<int>(a.size() > b.size()) - static_cast<int>(a.size() < b.size());
}

// Callers that repeat a string mostly pass the very same bytes, and sorted neighbours that differ
// mostly do so at their ends.
inline bool SameBytes(absl::string_view a, absl::string_view b) {
  return a.size() == b.size() &&
         (a.data() == b.data() || a.empty() || (a.back() == b.back() && CompareShort(a, b) == 0));
}

inline void AppendVarint(std::string& out, uint64_t value) {
  if (value < 0x80) return out.push_back(static_cast<char>(value));
  char buffer[kMaxVarintBytes];
  out.append(buffer, WriteVarint(buffer, value) - buffer);
}

inline void AppendSized(std::string& out, absl::string_view bytes) {
  AppendVarint(out, bytes.size());
  out.append(bytes.data(), bytes.size());
}

// Reads bytes that we wrote and that RocksDB's checksums guard, so it checks no bounds.
class Decoder {
 public:
  explicit Decoder(absl::string_view bytes) : next_(bytes.data()), end_(next_ + bytes.size()) {}

  bool done() const { return next_ >= end_; }
  absl::string_view rest() const { return {next_, static_cast<size_t>(end_ - next_)}; }

  uint8_t Byte() { return static_cast<uint8_t>(*next_++); }

  uint64_t Varint() {
    uint64_t byte = Byte();
    if (byte < 0x80) [[likely]]
      return byte;
    uint64_t value = byte & 0x7F;
    for (int shift = 7; byte >= 0x80; shift += 7) {
      byte = Byte();
      value |= (byte & 0x7F) << shift;
    }
    return value;
  }

  absl::string_view Bytes(size_t size) {
    next_ += size;
    return {next_ - size, size};
  }

  absl::string_view Sized() { return Bytes(Varint()); }

 private:
  const char* next_;
  const char* end_;
};

}  // namespace hivebase::engine
