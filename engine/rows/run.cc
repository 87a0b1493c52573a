#include "engine/rows/run.h"

#include <algorithm>
#include <limits>

namespace hivebase::engine {
namespace {

// With the two sizes of its cell.
constexpr size_t kMaxStampBytes = 4 * kMaxVarintBytes;

char* WriteStamp(char* out, const Stamp& stamp) {
  const bool has_ttl = stamp.ttl_millis != kNoCellTtl;
  *out++ = static_cast<char>(static_cast<uint8_t>(stamp.type) |
                             (stamp.separate ? RunReader::kSeparateBit : 0) |
                             (has_ttl ? RunReader::kTtlBit : 0));
  out = WriteVarint(out, stamp.timestamp);
  out = WriteVarint(out, stamp.write_order);
  return has_ttl ? WriteVarint(out, stamp.ttl_millis) : out;
}

}  // namespace

StoredCell FirstCellAt(absl::string_view qualifier, int64_t timestamp) {
  return {{.timestamp = timestamp,
           .write_order = std::numeric_limits<uint64_t>::max(),
           .type = CellType::kDeleteFamily},
          qualifier,
          {}};
}

size_t EncodedSize(std::span<const StoredCell> cells) {
  size_t size = 0;
  for (const StoredCell& cell : cells) size += EncodedSize(cell);
  return size;
}

[[gnu::flatten]] void AppendRun(ByteBuffer& out, std::span<const StoredCell> cells) {
  const size_t most = kMaxVarintBytes + EncodedSize(cells) + (cells.size() * kMaxStampBytes);
  // The shape's size comes first but is known last. It mostly takes one byte.
  char* const shape = out.Extend(most) + 1;
  char* next = shape;
  absl::string_view previous;
  for (const StoredCell& cell : cells) {
    const absl::string_view qualifier = cell.qualifier;
    if (next != shape && SameBytes(qualifier, previous)) {
      *next++ = 0;
    } else {
      next = WriteBytes(WriteVarint(next, qualifier.size() + 1), qualifier);
    }
    previous = qualifier;
  }
  const size_t shape_size = next - shape;
  if (const size_t more = VarintSize(shape_size) - 1; more > 0) {
    std::copy_backward(shape, next, next + more);
    next += more;
  }
  WriteVarint(shape - 1, shape_size);

  const Stamp* stamp = nullptr;
  for (const StoredCell& cell : cells) {
    const absl::string_view value = cell.value;
    const bool new_stamp = stamp == nullptr || *stamp != cell;
    next = WriteVarint(next, (value.size() << 1) | (new_stamp ? 1 : 0));
    if (new_stamp) next = WriteStamp(next, *(stamp = &cell));
    next = WriteBytes(next, value);
  }
  out.EndAt(next);
}

[[gnu::flatten]] UniformRun UniformRun::Parse(absl::string_view run) {
  RunReader reader(run);
  const absl::string_view first_value = reader.NextValue();
  const char* const stamp = reader.shape().end() + VarintSize((first_value.size() << 1) | 1);
  return {run.substr(0, stamp - run.data()), reader.stamp(),
          run.substr(first_value.data() - run.data())};
}

[[gnu::flatten]] void UniformRun::AppendTo(ByteBuffer& out) const {
  char* const next = WriteBytes(out.Extend(size() + kMaxStampBytes), before_stamp);
  out.EndAt(WriteBytes(WriteStamp(next, stamp), after_stamp));
}

[[gnu::flatten]] void DecodeRun(absl::string_view run, std::vector<StoredCell>& cells) {
  RunReader reader(run);
  ForEachQualifier(reader.shape(), [&](absl::string_view qualifier) {
    StoredCell& cell = cells.emplace_back();
    cell.qualifier = qualifier;
    cell.value = reader.NextValue();
    static_cast<Stamp&>(cell) = reader.stamp();
  });
}

}  // namespace hivebase::engine
