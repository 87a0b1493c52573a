#pragma once

#include <cstddef>
#include <cstdint>
#include <future>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "engine/files/file_system.h"
#include "engine/hfile/block_codec.h"

namespace hivebase::engine {

// Writes a file's blocks in turn. If they are many, another thread adds their checksums and hands
// them to the file, so a call may report the failure of an earlier one.
class BlockWriter {
 public:
  BlockWriter(std::unique_ptr<FileWriter> file, const BlockCodec& codec)
      : file_(std::move(file)), codec_(codec) {}

  // Where the next block will start.
  uint64_t offset() const { return offset_; }
  absl::Status Add(absl::string_view magic, absl::string_view payload);
  // Returns the file, which is then ready to be published.
  absl::StatusOr<std::unique_ptr<FileWriter>> Finish(absl::string_view trailer);

 private:
  absl::Status AwaitWriting();
  absl::Status Write(std::vector<std::string> blocks) const;

  std::unique_ptr<FileWriter> file_;
  const BlockCodec& codec_;
  uint64_t offset_ = 0;
  std::map<absl::string_view, int64_t> previous_offsets_;  // By block type.

  std::vector<std::string> gathered_;
  size_t gathered_bytes_ = 0;
  absl::Status status_;
  // Last, so that its destructor waits before the others run.
  std::future<absl::Status> writing_;
};

}  // namespace hivebase::engine
