#include "engine/rows/head.h"

#include <algorithm>

namespace hivebase::engine {

void Head::Encode(std::span<const StoredCell> cells, ByteBuffer& out) const {
  const bool is_plain = !wide && std::ranges::all_of(cells, [&](const StoredCell& cell) {
    return cell.is_plain() && cell.timestamp > newest_family_marker;
  });
  out.Clear();
  out.AppendByte(static_cast<char>((is_plain ? kPlainBit : 0) | (has_history() ? kHistoryBit : 0) |
                                   (wide ? kWideBit : 0) | (has_overflow ? kOverflowBit : 0)));
  if (has_history()) {
    out.AppendVarint(log_runs);
    out.AppendVarint(generation);
    out.AppendVarint(deleted_up_to - kNoMarker);
    out.AppendVarint(newest_family_marker - kNoMarker);
    out.AppendVarint(superseded_since_trim);
    out.AppendVarint(cells_at_trim);
  }
  AppendRun(out, cells);
}

void Head::ReadHistory(uint8_t flags, Decoder& in) {
  wide = (flags & kWideBit) != 0;
  has_overflow = (flags & kOverflowBit) != 0;
  log_runs = in.Varint();
  generation = static_cast<uint32_t>(in.Varint());
  deleted_up_to = static_cast<int64_t>(in.Varint()) + kNoMarker;
  newest_family_marker = static_cast<int64_t>(in.Varint()) + kNoMarker;
  superseded_since_trim = in.Varint();
  cells_at_trim = in.Varint();
}

}  // namespace hivebase::engine
