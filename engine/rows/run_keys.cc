#include "engine/rows/run_keys.h"

#include "hivebase/bytes.h"

namespace hivebase::engine {
namespace {

constexpr char kBoundTag = 1;
constexpr char kLastRunTag = 2;

// Keeps byte order, and makes no encoding a prefix of another.
void AppendOrdered(ByteBuffer& out, absl::string_view bytes) {
  for (size_t zero = bytes.find('\0'); zero != absl::string_view::npos; zero = bytes.find('\0')) {
    out.Append(bytes.substr(0, zero + 1));
    out.AppendByte('\xFF');
    bytes.remove_prefix(zero + 1);
  }
  out.Append(bytes);
  out.Append({"\0\1", 2});
}

}  // namespace

void RunKeys::Start(Space space) {
  key_.Clear();
  WriteSpacePrefix(key_.Extend(kSpacePrefixBytes), data_id_, space);
}

absl::string_view RunKeys::Head(absl::string_view row) {
  Start(Space::kHeads);
  key_.Append(row);
  return key_.view();
}

absl::string_view RunKeys::Log(absl::string_view row, uint64_t index) {
  Start(LogSpace(index));
  key_.Append(row);
  return key_.view();
}

absl::string_view RunKeys::OverflowPrefix(absl::string_view row, uint32_t generation) {
  Start(Space::kOverflow);
  AppendOrdered(key_, row);
  key_.Append(ToBytes(generation));
  return key_.view();
}

absl::string_view RunKeys::Overflow(absl::string_view row, uint32_t generation,
                                    const StoredCell& bound) {
  OverflowPrefix(row, generation);
  key_.AppendByte(kBoundTag);
  AppendOrdered(key_, bound.qualifier);
  key_.Append(ToBytes(~bound.timestamp));
  key_.AppendByte(static_cast<char>(~static_cast<uint8_t>(bound.type)));
  key_.Append(ToBytes(~bound.write_order));
  return key_.view();
}

absl::string_view RunKeys::LastOverflow(absl::string_view row, uint32_t generation) {
  OverflowPrefix(row, generation);
  key_.AppendByte(kLastRunTag);
  return key_.view();
}

}  // namespace hivebase::engine
