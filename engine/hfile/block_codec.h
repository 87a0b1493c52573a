// The compression of an HFile's blocks.

#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace hivebase::engine {

struct BlockCodec {
  // Each refuses by name a codec that HBase has and Hivebase lacks.
  static absl::StatusOr<const BlockCodec*> FromName(absl::string_view name);
  static absl::StatusOr<const BlockCodec*> FromId(uint64_t id);

  bool compresses() const { return name != "NONE"; }

  absl::string_view name;  // As a family's COMPRESSION.
  uint64_t id;             // As in the trailer.
  // Appends to `out`. Returns false if the library fails.
  bool (*compress)(absl::string_view raw, std::string& out);
  // `out` comes with the size that it must be filled to. Returns false if `packed` is corrupt.
  bool (*decompress)(absl::string_view packed, std::string& out);
};

}  // namespace hivebase::engine
