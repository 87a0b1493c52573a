#include "frontends/server/net/socket.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "engine/base/status_macros.h"
#include "frontends/server/net/reply_buffer.h"
#include "hivebase/bytes.h"

namespace hivebase::server {
namespace {

constexpr size_t kLeastBuffer = size_t{16} << 10;

absl::Status ClientGone() { return absl::UnavailableError("the client closed the connection"); }

}  // namespace

bool Socket::Fill() {
  if (end_ == buffer_.size()) {
    std::copy(buffer_.begin() + begin_, buffer_.end(), buffer_.begin());
    end_ -= std::exchange(begin_, 0);
    if (end_ >= buffer_.size() / 2) buffer_.resize(std::max(kLeastBuffer, 2 * buffer_.size()));
  }
  const size_t count = transport_->ReadSome(buffer_.data() + end_, buffer_.size() - end_);
  end_ += count;
  return count > 0;
}

bool Socket::AwaitRequest() {
  if (begin_ < end_) return true;
  if (!IsWorthKeeping(buffer_.size(), end_)) std::string().swap(buffer_);
  begin_ = end_ = 0;
  return Fill();
}

absl::StatusOr<absl::string_view> Socket::Peek(size_t size) {
  while (end_ - begin_ < size) {
    waiting_since_ = std::chrono::steady_clock::now();
    const bool filled = Fill();
    waiting_since_ = Time::max();
    if (!filled) return ClientGone();
  }
  return absl::string_view(buffer_).substr(begin_, size);
}

absl::StatusOr<absl::string_view> Socket::Read(size_t size) {
  ASSIGN_OR_RETURN(const absl::string_view bytes, Peek(size));
  begin_ += size;
  return bytes;
}

absl::StatusOr<absl::string_view> Socket::ReadSome(size_t size) {
  RETURN_IF_ERROR(Peek(1).status());
  return Read(std::min(size, end_ - begin_));
}

absl::Status Socket::Discard(size_t size) {
  while (size > 0) {
    ASSIGN_OR_RETURN(const absl::string_view bytes, ReadSome(size));
    size -= bytes.size();
  }
  return absl::OkStatus();
}

absl::StatusOr<absl::string_view> Socket::ReadFrame(size_t limit) {
  ASSIGN_OR_RETURN(const absl::string_view length, Read(sizeof(uint32_t)));
  const size_t size = FromBytes<uint32_t>(length).value();
  if (size > limit) {
    return absl::ResourceExhaustedError(
        absl::StrCat("a request of ", size, " bytes is over the limit of ", limit));
  }
  return Read(size);
}

absl::Status Socket::Write(absl::string_view bytes) {
  while (!bytes.empty()) {
    waiting_since_ = std::chrono::steady_clock::now();
    const size_t count = transport_->WriteSome(bytes);
    waiting_since_ = Time::max();
    if (count == 0) return ClientGone();
    bytes.remove_prefix(count);
  }
  return absl::OkStatus();
}

bool Socket::IsStalled(std::chrono::milliseconds timeout) const {
  return waiting_since_.load() < std::chrono::steady_clock::now() - timeout;
}

}  // namespace hivebase::server
