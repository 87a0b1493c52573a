// Byte strings of any size in the store: the contents of emulated files.

#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace hivebase::engine {

class Ingestion;
class Store;
class Snapshot;

// Writes a new blob. It is reclaimed, on destruction or after a crash, unless it is given to
// Transaction::KeepData. Transaction::DropData deletes it later.
class BlobWriter {
 public:
  explicit BlobWriter(Store& store);
  BlobWriter(const BlobWriter&) = delete;
  BlobWriter& operator=(const BlobWriter&) = delete;
  ~BlobWriter();

  // Valid once Finish has succeeded.
  uint64_t id() const { return *id_; }
  uint64_t size() const { return size_; }

  absl::Status Append(absl::string_view bytes);
  // Must follow the last Append.
  absl::Status Finish();

 private:
  absl::Status WriteChunk();

  Store& store_;
  absl::StatusOr<uint64_t> id_;
  uint64_t size_ = 0;
  uint64_t chunks_ = 0;
  std::string buffer_;
  std::unique_ptr<Ingestion> ingestion_;  // For the rest of a large blob.
};

// Reads a blob as it was when the reader was made, even if it is dropped meanwhile. Thread-safe.
class BlobReader {
 public:
  BlobReader(Store& store, uint64_t id);
  ~BlobReader();

  // The range must lie within the blob. Fails if the blob was dropped before the reader was made.
  absl::StatusOr<std::string> Read(uint64_t offset, size_t length) const;

 private:
  Store& store_;
  uint64_t id_;
  std::unique_ptr<Snapshot> snapshot_;
};

}  // namespace hivebase::engine
