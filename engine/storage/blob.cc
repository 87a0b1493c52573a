#include "engine/storage/blob.h"

#include <algorithm>
#include <utility>

#include "engine/base/status_macros.h"
#include "engine/storage/ingestion.h"
#include "engine/storage/keys.h"
#include "engine/storage/store.h"

namespace hivebase::engine {
namespace {

constexpr size_t kChunkBytes = size_t{64} << 10;
// The chunks after these go straight into files, past the log and the memtable.
constexpr uint64_t kLoggedChunks = 128;

std::string ChunkKey(uint64_t id, uint64_t chunk) {
  return SpacePrefix(id, Space::kBlob) + ToBytes(chunk);
}

}  // namespace

BlobWriter::BlobWriter(Store& store) : store_(store), id_(store.StageData()) {}

BlobWriter::~BlobWriter() {
  if (id_.ok()) store_.Abandon(*id_);
}

absl::Status BlobWriter::Append(absl::string_view bytes) {
  size_ += bytes.size();
  while (!bytes.empty()) {
    const size_t taken = std::min(bytes.size(), kChunkBytes - buffer_.size());
    buffer_.append(bytes.data(), taken);
    bytes.remove_prefix(taken);
    if (buffer_.size() == kChunkBytes) RETURN_IF_ERROR(WriteChunk());
  }
  return absl::OkStatus();
}

absl::Status BlobWriter::Finish() {
  RETURN_IF_ERROR(buffer_.empty() ? id_.status() : WriteChunk());
  return ingestion_ ? std::exchange(ingestion_, nullptr)->Commit() : absl::OkStatus();
}

absl::Status BlobWriter::WriteChunk() {
  RETURN_IF_ERROR(id_.status());
  if (chunks_ == kLoggedChunks) ingestion_ = std::make_unique<Ingestion>(store_);
  const std::string key = ChunkKey(*id_, chunks_++);
  if (ingestion_) ingestion_->Put(key, buffer_);
  RETURN_IF_ERROR(ingestion_ ? ingestion_->status() : store_.Put(key, buffer_));
  buffer_.clear();
  return absl::OkStatus();
}

BlobReader::BlobReader(Store& store, uint64_t id)
    : store_(store), id_(id), snapshot_(std::make_unique<Snapshot>(store, DataIds{id})) {}

BlobReader::~BlobReader() = default;

absl::StatusOr<std::string> BlobReader::Read(uint64_t offset, size_t length) const {
  std::string bytes;
  bytes.reserve(length);
  std::string chunk;
  while (bytes.size() < length) {
    const uint64_t position = offset + bytes.size();
    ASSIGN_OR_RETURN(const bool found,
                     store_.Get(snapshot_.get(), ChunkKey(id_, position / kChunkBytes), chunk));
    if (!found || position % kChunkBytes >= chunk.size()) {
      return absl::NotFoundError("the file was deleted while it was being opened");
    }
    bytes.append(chunk, position % kChunkBytes, length - bytes.size());
  }
  return bytes;
}

}  // namespace hivebase::engine
