#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>

#include "absl/strings/string_view.h"
#include "engine/base/coding.h"

namespace hivebase::engine {

// Bytes that are gathered a few at a time. Unlike a std::string's, its appends are inlined and fill
// nothing first.
class ByteBuffer {
 public:
  ByteBuffer() = default;
  ByteBuffer(ByteBuffer&& other) noexcept { *this = std::move(other); }
  ByteBuffer& operator=(ByteBuffer&& other) noexcept {
    bytes_ = std::move(other.bytes_);
    size_ = std::exchange(other.size_, 0);
    capacity_ = std::exchange(other.capacity_, 0);
    return *this;
  }

  bool empty() const { return size_ == 0; }
  size_t size() const { return size_; }
  size_t capacity() const { return capacity_; }
  char* data() { return bytes_.get(); }
  absl::string_view view() const { return {bytes_.get(), size_}; }

  // Returns where the caller must write `count` more bytes.
  char* Extend(size_t count) {
    if (count > capacity_ - size_) [[unlikely]]
      Reserve(std::max({size_ + count, 2 * capacity_, kLeastCapacity}));
    return bytes_.get() + std::exchange(size_, size_ + count);
  }
  // Gives back what an Extend took beyond `end`.
  void EndAt(const char* end) { size_ = end - bytes_.get(); }

  // `bytes` must not be its own.
  void Append(absl::string_view bytes) { WriteBytes(Extend(bytes.size()), bytes); }
  void AppendByte(char byte) { *Extend(1) = byte; }
  void AppendVarint(uint64_t value) { EndAt(WriteVarint(Extend(kMaxVarintBytes), value)); }
  void AppendSized(absl::string_view bytes) {
    AppendVarint(bytes.size());
    Append(bytes);
  }

  void Clear() { size_ = 0; }

  [[gnu::noinline]] void Reserve(size_t capacity) {
    if (capacity <= capacity_) return;
    auto larger = std::make_unique_for_overwrite<char[]>(capacity);
    std::copy_n(bytes_.get(), size_, larger.get());
    bytes_ = std::move(larger);
    capacity_ = capacity;
  }

 private:
  static constexpr size_t kLeastCapacity = 256;

  std::unique_ptr<char[]> bytes_;
  size_t size_ = 0;
  size_t capacity_ = 0;
};

}  // namespace hivebase::engine
