#pragma once

#include <algorithm>
#include <cstddef>

#include "absl/strings/string_view.h"
#include "engine/base/byte_buffer.h"

namespace hivebase::server {

// Whether a connection keeps a buffer for its next call. One large call is mostly followed by
// another, and new pages are slow; but most connections are idle, and should hold little.
inline bool IsWorthKeeping(size_t capacity, size_t last_used) {
  return capacity <= std::clamp(4 * last_used, size_t{1} << 20, size_t{64} << 20);
}

// Bytes on their way to a client.
class ReplyBuffer : public engine::ByteBuffer {
 public:
  void Prepend(absl::string_view bytes) {
    char* const old_end = Extend(bytes.size());
    std::copy_backward(data(), old_end, old_end + bytes.size());
    std::ranges::copy(bytes, data());
  }

  // Clear, between calls.
  void Reset() {
    if (!IsWorthKeeping(capacity(), size())) *this = {};
    Clear();
  }
};

}  // namespace hivebase::server
