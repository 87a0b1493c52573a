#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <memory>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace hivebase::server {

// The bytes under a Socket. Calls block; Shutdown, from any thread, makes them fail.
class Transport {
 public:
  virtual ~Transport() = default;
  // Returns 0 once the connection has ended.
  virtual size_t ReadSome(char* buffer, size_t capacity) = 0;
  // Returns how much it wrote, or 0 once the connection has ended.
  virtual size_t WriteSome(absl::string_view bytes) = 0;
  virtual void Shutdown() = 0;
  // See Socket's. A call is `overlapped` if the next has already arrived.
  virtual void BeginCall(bool /*quick*/, bool /*overlapped*/) {}
};

// A client's connection, buffered, for the thread that serves it. A client may take as long as it
// likes between requests, but not within one: see IsStalled. Once it has gone, calls fail with
// Unavailable.
class Socket {
 public:
  explicit Socket(std::unique_ptr<Transport> transport) : transport_(std::move(transport)) {}

  // Waits for the first byte of a request. Returns false if the client has gone instead.
  bool AwaitRequest();

  // Each view is valid until the next of these calls. Memory grows only as the bytes arrive.
  absl::StatusOr<absl::string_view> Read(size_t size);
  absl::StatusOr<absl::string_view> Peek(size_t size);
  // Returns between one and `size` bytes.
  absl::StatusOr<absl::string_view> ReadSome(size_t size);
  // Reads that many bytes without holding them.
  absl::Status Discard(size_t size);
  // Reads a four-byte length and that many bytes, refusing more than `limit`.
  absl::StatusOr<absl::string_view> ReadFrame(size_t limit);

  // Tells, of a request that has been read, whether it is `quick`: for one row, and one thread.
  // A protocol that tells of one request must tell of all.
  void BeginCall(bool quick) { transport_->BeginCall(quick, /*overlapped=*/begin_ < end_); }

  absl::Status Write(absl::string_view bytes);

  // These two are for other threads.
  bool IsStalled(std::chrono::milliseconds timeout) const;
  void Shutdown() { transport_->Shutdown(); }

 private:
  using Time = std::chrono::steady_clock::time_point;

  bool Fill();

  std::unique_ptr<Transport> transport_;
  std::string buffer_;
  size_t begin_ = 0;
  size_t end_ = 0;
  std::atomic<Time> waiting_since_ = Time::max();
};

}  // namespace hivebase::server
