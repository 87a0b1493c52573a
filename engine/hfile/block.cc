#include "engine/hfile/block.h"

#include <zlib.h>

#include <algorithm>
#include <array>

#include "absl/strings/str_cat.h"
#include "engine/base/status_macros.h"
#include "engine/hfile/byte_cursor.h"
#include "rocksdb/file_checksum.h"

namespace hivebase::engine {
namespace {

enum class BlockChecksum : uint8_t { kNone, kCrc32, kCrc32c };

constexpr size_t kChecksumChunkSize = 16384;

constexpr auto kBlockMagics = std::to_array<absl::string_view>(
    {kDataBlockMagic, kEncodedDataBlockMagic, kLeafIndexMagic, kRootIndexMagic, kFileInfoMagic,
     "IDXINTE2", "METABLKc", "BLMFBLK2", "BLMFMET2", "DFBLMET2"});

uint64_t ChecksumsSize(uint64_t checked_size, uint64_t chunk_size) {
  return (checked_size + chunk_size - 1) / chunk_size * sizeof(uint32_t);
}

// Returns four big-endian bytes.
std::string ChunkChecksum(BlockChecksum type, absl::string_view chunk) {
  if (type == BlockChecksum::kCrc32) {
    return ToBytes<uint32_t>(
        crc32_z(0, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size()));
  }
  const auto crc32c = rocksdb::GetFileChecksumGenCrc32cFactory()->CreateFileChecksumGenerator({});
  crc32c->Update(chunk.data(), chunk.size());
  crc32c->Finalize();
  return crc32c->GetChecksum();
}

std::string BlockChecksums(BlockChecksum type, absl::string_view checked, size_t chunk_size) {
  std::string checksums;
  for (size_t start = 0; start < checked.size(); start += chunk_size) {
    checksums += ChunkChecksum(type, checked.substr(start, chunk_size));
  }
  return checksums;
}

struct BlockHeader {
  static BlockHeader Parse(absl::string_view bytes) {
    ByteCursor in(bytes);
    return {.magic = in.Take(kDataBlockMagic.size()),
            .size_after_header = in.BigEndian<uint32_t>(),
            .raw_size = in.BigEndian<uint32_t>(),
            .previous_offset = in.BigEndian<int64_t>(),
            .checksum = static_cast<BlockChecksum>(in.Byte()),
            .chunk_size = in.BigEndian<uint32_t>(),
            .checked_size = in.BigEndian<uint32_t>()};
  }

  std::string Encode() const {
    return absl::StrCat(magic, ToBytes<uint32_t>(size_after_header), ToBytes<uint32_t>(raw_size),
                        ToBytes(previous_offset), ToBytes(static_cast<uint8_t>(checksum)),
                        ToBytes<uint32_t>(chunk_size), ToBytes<uint32_t>(checked_size));
  }

  absl::Status Check(uint64_t room) const {
    if (std::ranges::find(kBlockMagics, magic) == kBlockMagics.end()) {
      return absl::InvalidArgumentError(
          absl::StrCat("Invalid HFile block magic: ", ToStringBinary(magic)));
    }
    if (checksum > BlockChecksum::kCrc32c || chunk_size == 0 || checked_size < kBlockHeaderSize ||
        checked_size + ChecksumsSize(checked_size, chunk_size) !=
            kBlockHeaderSize + size_after_header) {
      return absl::InvalidArgumentError("the fields of the block's header do not add up");
    }
    if (kBlockHeaderSize + size_after_header > room) {
      return absl::InvalidArgumentError("the block runs past the end of the file");
    }
    if (const uint64_t size = std::max(raw_size, size_after_header); size > kMaxBlockSize) {
      return absl::InvalidArgumentError(
          absl::StrCat("the block claims ", size, " bytes, and the limit is ", kMaxBlockSize));
    }
    return absl::OkStatus();
  }

  absl::string_view magic;
  uint64_t size_after_header;
  uint64_t raw_size;
  int64_t previous_offset;
  BlockChecksum checksum;
  uint64_t chunk_size;
  uint64_t checked_size;  // Of the header and the compressed payload.
};

}  // namespace

absl::StatusOr<uint64_t> EncodeBlock(absl::string_view magic, absl::string_view payload,
                                     int64_t previous_offset, const BlockCodec& codec,
                                     std::string& out) {
  out.reserve(kBlockHeaderSize + payload.size() +
              ChecksumsSize(kBlockHeaderSize + payload.size(), kChecksumChunkSize));
  out.assign(kBlockHeaderSize, '\0');
  if (payload.size() <= kMaxBlockSize && !codec.compress(payload, out)) {
    return absl::InternalError(absl::StrCat(codec.name, " could not compress an HFile block"));
  }
  const BlockHeader header{.magic = magic,
                           .size_after_header = out.size() - kBlockHeaderSize +
                                                ChecksumsSize(out.size(), kChecksumChunkSize),
                           .raw_size = payload.size(),
                           .previous_offset = previous_offset,
                           .checksum = BlockChecksum::kCrc32c,
                           .chunk_size = kChecksumChunkSize,
                           .checked_size = out.size()};
  // What could not be read back must not be written.
  RETURN_IF_ERROR(header.Check(kBlockHeaderSize + header.size_after_header));
  out.replace(0, kBlockHeaderSize, header.Encode());
  return kBlockHeaderSize + header.size_after_header;
}

void AppendBlockChecksums(std::string& block) {
  const BlockHeader header = BlockHeader::Parse(block);
  block += BlockChecksums(header.checksum, block, header.chunk_size);
}

absl::Status Block::Read(const FileReader& file, uint64_t offset, uint64_t limit,
                         const BlockCodec& codec) {
  ASSIGN_OR_RETURN(const std::string header_bytes, file.Read(offset, kBlockHeaderSize));
  const BlockHeader header = BlockHeader::Parse(header_bytes);
  RETURN_IF_ERROR(header.Check(offset < limit ? limit - offset : 0));
  magic = std::string(header.magic);
  size_on_disk = kBlockHeaderSize + header.size_after_header;
  ASSIGN_OR_RETURN(bytes, file.Read(offset, size_on_disk));
  if (bytes.size() != size_on_disk) return absl::InvalidArgumentError("the file shrank");
  const absl::string_view checked = absl::string_view(bytes).substr(0, header.checked_size);
  if (header.checksum != BlockChecksum::kNone &&
      bytes.substr(checked.size()) != BlockChecksums(header.checksum, checked, header.chunk_size)) {
    return absl::InvalidArgumentError("the block's checksum does not match its bytes");
  }
  if (!codec.compresses() && checked.size() == kBlockHeaderSize + header.raw_size) {
    bytes.resize(checked.size());
    payload_start = kBlockHeaderSize;
    return absl::OkStatus();
  }
  std::string raw(header.raw_size, '\0');
  if (!codec.decompress(checked.substr(kBlockHeaderSize), raw)) {
    return absl::InvalidArgumentError(
        absl::StrCat("the block does not decompress as ", codec.name, " to its stated size"));
  }
  bytes = std::move(raw);
  payload_start = 0;
  return absl::OkStatus();
}

}  // namespace hivebase::engine
