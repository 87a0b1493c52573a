#include "engine/hfile/key_value.h"

#include <cstdint>
#include <cstring>
#include <limits>

#include "absl/strings/str_cat.h"
#include "engine/base/coding.h"
#include "engine/base/status_macros.h"
#include "engine/hfile/byte_cursor.h"
#include "hivebase/errors.h"

namespace hivebase::engine {
namespace {

constexpr size_t kMaxKeyRowLength = std::numeric_limits<int16_t>::max();
constexpr size_t kMaxKeyFamilyLength = std::numeric_limits<int8_t>::max();

constexpr uint8_t kVisibilityTag = 2;
constexpr uint8_t kMobReferenceTag = 5;
constexpr uint8_t kTtlTag = 8;

size_t KeySize(const CellView& cell) {
  return sizeof(int16_t) + cell.row.size() + sizeof(int8_t) + cell.family.size() +
         cell.qualifier.size() + kTimestampAndTypeSize;
}

bool IsCellType(CellType type) {
  switch (type) {
    case CellType::kPut:
    case CellType::kDelete:
    case CellType::kDeleteFamilyVersion:
    case CellType::kDeleteColumn:
    case CellType::kDeleteFamily:
      return true;
  }
  return false;
}

template <Number T>
char* WriteBigEndian(T value, char* out) {
  boost::endian::native_to_big_inplace(value);
  std::memcpy(out, &value, sizeof(value));
  return out + sizeof(value);
}

char* WriteKey(const CellView& cell, char* out) {
  out = WriteBigEndian<uint16_t>(cell.row.size(), out);
  out = WriteBytes(out, cell.row);
  out = WriteBigEndian<uint8_t>(cell.family.size(), out);
  out = WriteBytes(out, cell.family);
  out = WriteBytes(out, cell.qualifier);
  out = WriteBigEndian(cell.timestamp, out);
  return WriteBigEndian(static_cast<uint8_t>(cell.type), out);
}

size_t KeyValueSize(const CellView& cell) {
  return 2 * sizeof(uint32_t) + KeySize(cell) + cell.value.size();
}

// Takes a copy, which the bytes that it writes cannot alias.
char* WriteKeyValue(const CellView cell, char* out) {
  out = WriteBigEndian<uint32_t>(KeySize(cell), out);
  out = WriteBigEndian<uint32_t>(cell.value.size(), out);
  return WriteBytes(WriteKey(cell, out), cell.value);
}

[[gnu::noinline]] absl::Status UnknownType(CellType type) {
  return absl::InvalidArgumentError(
      absl::StrCat("a cell has the unknown type ", static_cast<int>(type)));
}

char* Lengthen(std::string& bytes, size_t count) {
  bytes.resize(bytes.size() + count);
  return bytes.data() + bytes.size() - count;
}

}  // namespace

absl::Status CheckKeyLengths(const CellView& cell) {
  if (cell.row.size() > kMaxKeyRowLength) {
    return MakeError(Exception::kIllegalArgument,
                     absl::StrCat("Row length ", cell.row.size(), " is > ", kMaxKeyRowLength));
  }
  if (cell.family.size() > kMaxKeyFamilyLength) {
    return MakeError(Exception::kIllegalArgument, absl::StrCat("Family length ", cell.family.size(),
                                                               " is > ", kMaxKeyFamilyLength));
  }
  return absl::OkStatus();
}

void AppendKey(const CellView& cell, std::string& out) {
  WriteKey(cell, Lengthen(out, KeySize(cell)));
}

[[gnu::flatten]] void AppendKeyValue(const CellView& cell, std::string& out) {
  WriteKeyValue(cell, Lengthen(out, KeyValueSize(cell)));
}

[[gnu::flatten]] size_t CellBlockSize(std::span<const CellView> cells) {
  size_t size = 0;
  for (const CellView& cell : cells) size += sizeof(uint32_t) + KeyValueSize(cell);
  return size;
}

[[gnu::flatten]] void WriteCellBlock(std::span<const CellView> cells, char* out) {
  for (const CellView& cell : cells)
    out = WriteKeyValue(cell, WriteBigEndian<uint32_t>(KeyValueSize(cell), out));
}

void AppendTags(const CellView& cell, std::string& out) {
  if (cell.ttl_millis == kNoCellTtl) return AppendBigEndian<uint16_t>(0, out);
  AppendBigEndian<uint16_t>(kTtlTagSize, out);
  AppendBigEndian<uint16_t>(kTtlTagSize - sizeof(uint16_t), out);
  AppendBigEndian(kTtlTag, out);
  AppendBigEndian(cell.ttl_millis, out);
}

absl::Status ParseKey(absl::string_view key, CellView& cell) {
  ByteCursor in(key);
  cell.row = in.Take(in.BigEndian<uint16_t>());
  cell.family = in.Take(in.Byte());
  cell.qualifier = in.Take(in.rest().size() - kTimestampAndTypeSize);
  cell.timestamp = in.BigEndian<int64_t>();
  cell.type = static_cast<CellType>(in.Byte());
  if (!in.ok() || cell.row.size() > kMaxKeyRowLength || cell.family.size() > kMaxKeyFamilyLength) {
    return absl::InvalidArgumentError("the lengths within a cell's key do not add up");
  }
  return IsCellType(cell.type) ? absl::OkStatus() : UnknownType(cell.type);
}

[[gnu::noinline]] absl::Status ParseTags(absl::string_view tags, CellView& cell) {
  cell.ttl_millis = kNoCellTtl;
  for (ByteCursor in(tags); !in.empty();) {
    ByteCursor tag(in.Take(in.BigEndian<uint16_t>()));
    const uint8_t type = tag.Byte();
    // HBase reads only the first TTL.
    if (type == kTtlTag && cell.ttl_millis == kNoCellTtl)
      cell.ttl_millis = tag.BigEndian<int64_t>();
    if (!tag.ok()) return absl::InvalidArgumentError("the lengths of a cell's tags do not add up");
    if (type == kVisibilityTag) {
      return absl::UnimplementedError("cells with visibility labels are not supported");
    }
    if (type == kMobReferenceTag) {
      return absl::UnimplementedError("MOB references are not supported; load the MOB files");
    }
  }
  return absl::OkStatus();
}

[[gnu::flatten]] absl::Status ParseKeyValue(absl::string_view bytes, CellView& cell) {
  ByteCursor in(bytes);
  const auto key_size = in.BigEndian<uint32_t>();
  const auto value_size = in.BigEndian<uint32_t>();
  const absl::string_view key = in.Take(key_size);
  cell.value = in.Take(value_size);
  const absl::string_view tags = in.empty() ? "" : in.Take(in.BigEndian<uint16_t>());
  if (!in.ok() || !in.empty()) {
    return absl::InvalidArgumentError("the lengths within a KeyValue do not add up");
  }
  RETURN_IF_ERROR(ParseKey(key, cell));
  cell.ttl_millis = kNoCellTtl;
  return tags.empty() ? absl::OkStatus() : ParseTags(tags, cell);
}

std::string DescribeKey(const CellView& cell) {
  return absl::StrCat(ToStringBinary(cell.row), "/", ToStringBinary(cell.family), ":",
                      ToStringBinary(cell.qualifier), "/", cell.timestamp, "/",
                      CellTypeName(cell.type));
}

}  // namespace hivebase::engine
