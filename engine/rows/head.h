// The value at a row's fixed key: its newest cells, and where the others are.

#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "absl/strings/string_view.h"
#include "engine/rows/run.h"

namespace hivebase::engine {

// A narrow row's head holds the first cell of each column, unless a DeleteFamily hides it. Other
// cells go to the row's log, a few runs written without reading, and from there into its overflow,
// sorted runs that can be sought. A wide row keeps all its cells in the overflow.
struct Head {
  static constexpr int64_t kNoMarker = -1;

  static Head Decode(absl::string_view value) {
    Head head;
    Decoder in(value);
    const uint8_t flags = in.Byte();
    head.plain = (flags & kPlainBit) != 0;
    if ((flags & kHistoryBit) != 0) head.ReadHistory(flags, in);
    head.run = in.rest();
    return head;
  }

  // Returns the run of an encoded head, if that is plain.
  static std::optional<absl::string_view> PlainRun(absl::string_view value, bool despite_history) {
    Decoder in(value);
    const uint8_t flags = in.Byte();
    if (flags == kPlainBit) [[likely]]
      return in.rest();
    if ((flags & kPlainBit) == 0 || !despite_history) return std::nullopt;
    return Decode(value).run;
  }

  // Writes these fields with `cells` as the run, and works out `plain`.
  void Encode(std::span<const StoredCell> cells, ByteBuffer& out) const;

  // Writes the head of a new row, whose cells must be plain.
  static void EncodeNew(const UniformRun& cells, ByteBuffer& out) {
    out.Clear();
    out.AppendByte(kPlainBit);
    cells.AppendTo(out);
  }

  // False for a row that has no head yet.
  bool exists() const { return !run.empty(); }
  bool has_history() const { return log_runs > 0 || has_overflow; }

  // The run holds just what a read of the newest versions returns, so that it needs no rules.
  bool plain = true;
  bool wide = false;
  bool has_overflow = false;
  uint64_t log_runs = 0;
  // Part of the overflow's keys. Each rewrite takes the next, so that reads of the new runs do not
  // step over RocksDB's tombstones for all the old ones.
  uint32_t generation = 0;
  // The newest timestamp of a DeleteFamily, and of either kind of family marker.
  int64_t deleted_up_to = kNoMarker;
  int64_t newest_family_marker = kNoMarker;
  // These pace the search for surplus versions, so that it costs a constant for each write.
  uint64_t superseded_since_trim = 0;
  uint64_t cells_at_trim = 0;

  absl::string_view run;

 private:
  static constexpr uint8_t kPlainBit = 1;
  static constexpr uint8_t kHistoryBit = 2;
  static constexpr uint8_t kWideBit = 4;
  static constexpr uint8_t kOverflowBit = 8;

  void ReadHistory(uint8_t flags, Decoder& in);
};

}  // namespace hivebase::engine
