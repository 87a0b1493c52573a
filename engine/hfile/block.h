// The blocks that an HFile is made of: a header, a compressed payload, and checksums of both.

#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "engine/files/file_system.h"
#include "engine/hfile/block_codec.h"

namespace hivebase::engine {

inline constexpr absl::string_view kDataBlockMagic = "DATABLK*";
inline constexpr absl::string_view kEncodedDataBlockMagic = "DATABLKE";
inline constexpr absl::string_view kLeafIndexMagic = "IDXLEAF2";
inline constexpr absl::string_view kRootIndexMagic = "IDXROOT2";
inline constexpr absl::string_view kFileInfoMagic = "FILEINF2";

inline constexpr size_t kBlockHeaderSize = 33;
// Of a payload, compressed or not. HBase's default block is 64 KB, and its largest cell 10 MB.
inline constexpr size_t kMaxBlockSize = size_t{256} << 20;

// Replaces `out` with a block that lacks only its checksums, and returns its size with them.
// `previous_offset` is that of the last of its type, or -1.
absl::StatusOr<uint64_t> EncodeBlock(absl::string_view magic, absl::string_view payload,
                                     int64_t previous_offset, const BlockCodec& codec,
                                     std::string& out);
void AppendBlockChecksums(std::string& block);

struct Block {
  // Reads the block at `offset`, which must end by `limit`, and verifies its checksums. What is
  // wrong with the bytes is an InvalidArgument that names no place.
  absl::Status Read(const FileReader& file, uint64_t offset, uint64_t limit,
                    const BlockCodec& codec);

  // Decompressed.
  absl::string_view payload() const { return absl::string_view(bytes).substr(payload_start); }

  std::string magic;
  uint64_t size_on_disk = 0;
  // An uncompressed payload stays where it was read, after its header.
  std::string bytes;
  size_t payload_start = 0;
};

}  // namespace hivebase::engine
