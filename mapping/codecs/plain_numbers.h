// Shortcuts for the numbers that stored text nearly always holds. Each returns false for any other
// text, which the full parsers then read.

#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "absl/strings/string_view.h"

namespace hivebase::hive {

// Reads one to eight digits at once, so that their number costs no mispredicted branch.
[[gnu::always_inline]] inline bool ParseEightDigits(const char* text, size_t size,
                                                    uint64_t& number) {
  if constexpr (std::endian::native != std::endian::little) return false;
  // Overlapping loads gather the digits without reading past them.
  uint64_t word = 0;
  if (size >= 4) [[likely]] {
    uint32_t head = 0;
    uint32_t tail = 0;
    std::memcpy(&head, text, 4);
    std::memcpy(&tail, text + size - 4, 4);
    word = head | uint64_t{tail} << (8 * (size - 4));
  } else {
    const auto byte = [&](size_t i) { return uint64_t{static_cast<uint8_t>(text[i])} << (8 * i); };
    word = byte(0) | byte(size / 2) | byte(size - 1);
  }
  word = (word ^ 0x3030303030303030) << (8 * (8 - size));
  if (((word | (word + 0x0606060606060606)) & 0xF0F0F0F0F0F0F0F0) != 0) return false;
  // Each product joins neighbouring groups: of one digit, then two, then four.
  word = (word * (1 + (10 << 8)) >> 8) & 0x00FF00FF00FF00FF;
  word = (word * (1 + (100 << 16)) >> 16) & 0x0000FFFF0000FFFF;
  number = word * (1 + (uint64_t{10000} << 32)) >> 32;
  return true;
}

// One to sixteen digits.
[[gnu::always_inline]] inline bool ParseDigits(absl::string_view text, uint64_t& number) {
  const size_t size = text.size();
  if (size - 1 < 8) [[likely]]
    return ParseEightDigits(text.data(), size, number);
  uint64_t low = 0;
  if (size - 1 >= 16 || !ParseEightDigits(text.data(), size - 8, number) ||
      !ParseEightDigits(text.data() + size - 8, 8, low)) {
    return false;
  }
  number = number * 100'000'000 + low;
  return true;
}

// -?digits
[[gnu::always_inline]] inline bool ParsePlainInteger(absl::string_view text, int64_t& number) {
  uint64_t digits = 0;
  if (ParseDigits(text, digits)) [[likely]] {
    number = static_cast<int64_t>(digits);
    return true;
  }
  if (text.empty() || text[0] != '-' || !ParseDigits({text.data() + 1, text.size() - 1}, digits))
    return false;
  number = -static_cast<int64_t>(digits);
  return true;
}

// -?digits[.digits], of up to 15 digits: both they and the power of ten are then exact doubles, so
// their quotient is correctly rounded.
inline bool ParsePlainDouble(absl::string_view text, double& number) {
  static constexpr double kPowersOfTen[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                            1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
  const bool negative = !text.empty() && text[0] == '-';
  text.remove_prefix(negative ? 1 : 0);
  if (text.empty() || text.size() > 15 || text[0] == '.') return false;
  int64_t digits = 0;
  size_t point = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const auto digit = static_cast<uint8_t>(text[i] - '0');
    if (digit <= 9) {
      digits = digits * 10 + digit;
    } else if (text[i] == '.' && point == 0) {
      point = i;
    } else {
      return false;
    }
  }
  number = static_cast<double>(digits) / kPowersOfTen[point == 0 ? 0 : text.size() - point - 1];
  if (negative) number = -number;
  return true;
}

}  // namespace hivebase::hive
