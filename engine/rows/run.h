// A run: cells of one row and family, sorted, packed into one value. docs/storage.md has the
// format.

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/strings/string_view.h"
#include "engine/base/byte_buffer.h"
#include "engine/base/coding.h"
#include "hivebase/cell.h"

namespace hivebase::engine {

// What the cells of one write share, and a run stores once for neighbours.
struct Stamp {
  bool operator==(const Stamp&) const = default;

  bool is_put() const { return type == CellType::kPut; }
  // Whether a read can return such a cell without rules, if no marker hides it.
  bool is_plain() const { return is_put() && ttl_millis == kNoCellTtl; }

  int64_t timestamp = 0;
  uint64_t write_order = 0;
  int64_t ttl_millis = kNoCellTtl;
  CellType type = CellType::kPut;
  // Stamped by a running clock. It is a version of its own even beside an earlier write of the same
  // millisecond, as it would be on a cluster, where time passes between calls.
  bool separate = false;
};

struct StoredCell : Stamp {
  bool is_family_marker() const {
    return type == CellType::kDeleteFamily || type == CellType::kDeleteFamilyVersion;
  }

  absl::string_view qualifier;
  // A Delete marker may hold the least write order that it hides, as eight bytes.
  absl::string_view value;
};

// HBase's order, and then the later write first.
inline bool SortsBefore(const StoredCell& a, const StoredCell& b) {
  if (const int order = CompareShort(a.qualifier, b.qualifier); order != 0) return order < 0;
  if (a.timestamp != b.timestamp) return a.timestamp > b.timestamp;
  if (a.type != b.type) return a.type > b.type;
  return a.write_order > b.write_order;
}

// Returns a cell that sorts before those of the column at `timestamp`, and after all newer ones.
StoredCell FirstCellAt(absl::string_view qualifier, int64_t timestamp = kLatestTimestamp);

// Roughly what the cells take in a run.
inline size_t EncodedSize(const StoredCell& cell) {
  return cell.qualifier.size() + cell.value.size() + 2;
}
size_t EncodedSize(std::span<const StoredCell> cells);

void AppendRun(ByteBuffer& out, std::span<const StoredCell> cells);

// An encoded run whose cells share one stamp, which can be changed without decoding them.
struct UniformRun {
  static UniformRun Parse(absl::string_view run);

  size_t size() const { return before_stamp.size() + after_stamp.size(); }
  void AppendTo(ByteBuffer& out) const;

  absl::string_view before_stamp;
  Stamp stamp;
  absl::string_view after_stamp;
};

// Appends the run's cells, which borrow from it.
void DecodeRun(absl::string_view run, std::vector<StoredCell>& cells);

// Reads a run's values in turn, for a caller that already knows the qualifiers of its shape.
class RunReader {
 public:
  static constexpr uint8_t kTypeBits = 0x0F;
  static constexpr uint8_t kSeparateBit = 0x10;
  static constexpr uint8_t kTtlBit = 0x20;

  explicit RunReader(absl::string_view run) : in_(run), shape_(in_.Sized()) {}

  // The encoded qualifiers. Runs with equal shapes have the same ones.
  absl::string_view shape() const { return shape_; }
  // Of the value read last.
  const Stamp& stamp() const { return stamp_; }

  absl::string_view NextValue() {
    const uint64_t tag = in_.Varint();
    if ((tag & 1) != 0) ReadStamp();
    return in_.Bytes(tag >> 1);
  }

 private:
  void ReadStamp() {
    const uint8_t flags = in_.Byte();
    stamp_.type = static_cast<CellType>(flags & kTypeBits);
    stamp_.separate = (flags & kSeparateBit) != 0;
    stamp_.timestamp = static_cast<int64_t>(in_.Varint());
    stamp_.write_order = in_.Varint();
    stamp_.ttl_millis = (flags & kTtlBit) != 0 ? static_cast<int64_t>(in_.Varint()) : kNoCellTtl;
  }

  Decoder in_;
  absl::string_view shape_;
  Stamp stamp_;
};

// Calls `visit` with each qualifier of a shape.
template <typename Visit>
void ForEachQualifier(absl::string_view shape, Visit visit) {
  absl::string_view qualifier;
  for (Decoder in(shape); !in.done();) {
    if (const uint64_t tag = in.Varint(); tag != 0) qualifier = in.Bytes(tag - 1);
    visit(qualifier);
  }
}

}  // namespace hivebase::engine
