#include "engine/hfile/cell_decoder.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "engine/base/status_macros.h"
#include "engine/hfile/key_value.h"

namespace hivebase::engine {
namespace {

// The first byte of a cell under DIFF. Bits 4 to 6 are the size of the timestamp, less one.
constexpr uint8_t kDiffSameKeySize = 1 << 0;
constexpr uint8_t kDiffSameValueSize = 1 << 1;
constexpr uint8_t kDiffSameType = 1 << 2;
constexpr uint8_t kDiffRelativeTimestamp = 1 << 3;
constexpr uint8_t kDiffNegativeTimestamp = 1 << 7;

// The same under FAST_DIFF. Bits 0 to 2 are how many bytes the timestamp shares with the last.
constexpr uint8_t kFastDiffSameKeySize = 1 << 3;
constexpr uint8_t kFastDiffSameValueSize = 1 << 4;
constexpr uint8_t kFastDiffSameType = 1 << 5;
constexpr uint8_t kFastDiffSameValue = 1 << 6;

void AppendTaken(uint64_t size, ByteCursor& in, std::string& out) {
  absl::StrAppend(&out, in.Take(size));
}

}  // namespace

absl::Status CellDecoder::StartBlock(absl::string_view payload, bool encoded) {
  in_ = ByteCursor(payload);
  previous_key_ = {};
  previous_ = {};
  tag_dictionary_.Clear();
  encoding_ = encoded ? static_cast<Encoding>(in_.BigEndian<uint16_t>()) : Encoding::kNone;
  switch (encoding_) {
    case Encoding::kNone:
      break;
    case Encoding::kPrefix:
    case Encoding::kFastDiff:
      in_.Take(sizeof(uint32_t));  // The size once decoded.
      break;
    case Encoding::kDiff:
      in_.Take(sizeof(uint32_t));
      previous_.family = in_.Take(in_.Byte());
      break;
    case Encoding::kRowIndexV1: {
      // Plain cells, an index of their rows, and last the size of the cells.
      ByteCursor tail = in_;
      tail.Take(tail.rest().size() - sizeof(uint32_t));
      const absl::string_view cells = in_.Take(tail.BigEndian<uint32_t>());
      if (in_.ok()) in_ = ByteCursor(cells);
      break;
    }
    default:
      return absl::UnimplementedError(
          absl::StrCat("the data block encoding with id ", static_cast<int>(encoding_),
                       " is not supported; use NONE, PREFIX, DIFF, FAST_DIFF or ROW_INDEX_V1"));
  }
  return in_.ok() ? absl::OkStatus() : absl::InvalidArgumentError("the data block is too short");
}

// Flattened, as reading a field takes less time than the call would.
[[gnu::flatten]] absl::StatusOr<const CellView*> CellDecoder::Next() {
  turn_ ^= 1;
  CellView& cell = cells_[turn_];
  const bool is_plain = encoding_ == Encoding::kNone || encoding_ == Encoding::kRowIndexV1;
  const auto [key, value, tags] = is_plain ? ReadPlain() : ReadDelta();
  if (!in_.ok()) return absl::InvalidArgumentError("a cell's lengths do not fit its block");
  RETURN_IF_ERROR(ParseKey(key, cell));
  cell.value = value;
  cell.ttl_millis = kNoCellTtl;
  if (!tags.empty()) RETURN_IF_ERROR(ParseTags(tags, cell));
  if (!is_plain) {
    previous_key_ = key;
    previous_ = cell;
  }
  return &cell;
}

CellDecoder::Fields CellDecoder::ReadPlain() {
  ByteCursor in = in_;  // A copy can stay in registers.
  const auto key_size = in.BigEndian<uint32_t>();
  const auto value_size = in.BigEndian<uint32_t>();
  Fields fields{in.Take(key_size), in.Take(value_size)};
  if (layout_.has_tags) fields.tags = in.Take(in.BigEndian<uint16_t>());
  if (layout_.has_sequence) in.SkipHadoopVlong();
  in_ = in;
  // A key borrows from its block, which the last one has to outlive.
  if (in.empty()) [[unlikely]]
    fields.key = keys_[turn_].assign(fields.key.begin(), fields.key.end());
  return fields;
}

[[gnu::noinline]] CellDecoder::Fields CellDecoder::ReadDelta() {
  std::string& key = keys_[turn_];
  key.clear();
  const absl::string_view value = encoding_ == Encoding::kPrefix ? ReadPrefix(key)
                                  : encoding_ == Encoding::kDiff ? ReadDiff(key)
                                                                 : ReadFastDiff(key);
  Fields fields{key, value};
  if (layout_.has_tags) {
    const uint64_t size = in_.Varint();
    fields.tags = layout_.compresses_tags ? tag_dictionary_.Expand(size, in_) : in_.Take(size);
  }
  if (layout_.has_sequence) in_.SkipHadoopVlong();
  return fields;
}

[[gnu::noinline, gnu::flatten]] absl::string_view CellDecoder::ReadPrefix(std::string& key) {
  const uint64_t suffix_size = in_.Varint();
  const uint64_t value_size = in_.Varint();
  CopyCommonPrefix(in_.Varint(), key);
  AppendTaken(suffix_size, in_, key);
  return in_.Take(value_size);
}

[[gnu::noinline, gnu::flatten]] absl::string_view CellDecoder::ReadDiff(std::string& key) {
  const uint8_t flags = in_.Byte();
  const uint64_t key_size = flags & kDiffSameKeySize ? previous_key_.size() : in_.Varint();
  const uint64_t value_size = flags & kDiffSameValueSize ? previous_.value.size() : in_.Varint();
  ReadRowAndColumn(key_size, key);
  uint64_t timestamp = 0;
  for (int i = 0; i <= (flags >> 4 & 7); ++i) timestamp |= uint64_t{in_.Byte()} << 8 * i;
  if (flags & kDiffNegativeTimestamp) timestamp = -timestamp;
  if (flags & kDiffRelativeTimestamp) timestamp = previous_.timestamp - timestamp;
  AppendBigEndian(timestamp, key);
  AppendBigEndian(flags & kDiffSameType ? static_cast<uint8_t>(previous_.type) : in_.Byte(), key);
  return in_.Take(value_size);
}

[[gnu::noinline, gnu::flatten]] absl::string_view CellDecoder::ReadFastDiff(std::string& key) {
  const uint8_t flags = in_.Byte();
  // The first cell has no deltas, and so the fields that it would have under PREFIX.
  if (previous_key_.empty()) return ReadPrefix(key);
  const uint64_t key_size = flags & kFastDiffSameKeySize ? previous_key_.size() : in_.Varint();
  const uint64_t value_size =
      flags & kFastDiffSameValueSize ? previous_.value.size() : in_.Varint();
  ReadRowAndColumn(key_size, key);
  const size_t shared = flags & 7;
  absl::StrAppend(&key, previous_key_.substr(previous_key_.size() - kTimestampAndTypeSize, shared),
                  in_.Take(sizeof(int64_t) - shared));
  AppendBigEndian(flags & kFastDiffSameType ? static_cast<uint8_t>(previous_.type) : in_.Byte(),
                  key);
  return flags & kFastDiffSameValue ? previous_.value : in_.Take(value_size);
}

void CellDecoder::CopyCommonPrefix(uint64_t size, std::string& key) {
  if (size > previous_key_.size()) in_.Fail();
  absl::StrAppend(&key, previous_key_.substr(0, size));
}

// Reads a key up to its timestamp. The family is never repeated.
void CellDecoder::ReadRowAndColumn(uint64_t key_size, std::string& key) {
  CopyCommonPrefix(in_.Varint(), key);
  if (key.size() < sizeof(uint16_t) + previous_.row.size()) {
    AppendTaken(sizeof(uint16_t) - std::min(key.size(), sizeof(uint16_t)), in_, key);
    const size_t row_end = sizeof(uint16_t) + ByteCursor(key).BigEndian<uint16_t>();
    AppendTaken(row_end - key.size(), in_, key);
    AppendBigEndian<uint8_t>(previous_.family.size(), key);
    absl::StrAppend(&key, previous_.family);
  }
  // A size that is too small wraps around, and so fails the cursor like one that is too large.
  AppendTaken(key_size - kTimestampAndTypeSize - key.size(), in_, key);
}

}  // namespace hivebase::engine
