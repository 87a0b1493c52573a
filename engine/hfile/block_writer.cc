#include "engine/hfile/block_writer.h"

#include "engine/base/status_macros.h"
#include "engine/hfile/block.h"

namespace hivebase::engine {

absl::Status BlockWriter::Add(absl::string_view magic, absl::string_view payload) {
  constexpr size_t kBytesAtOnce = size_t{1} << 20;
  int64_t& previous = previous_offsets_.try_emplace(magic, -1).first->second;
  std::string block;
  ASSIGN_OR_RETURN(const uint64_t size, EncodeBlock(magic, payload, previous, codec_, block));
  gathered_.push_back(std::move(block));
  previous = static_cast<int64_t>(std::exchange(offset_, offset_ + size));
  gathered_bytes_ += size;
  if (gathered_bytes_ < kBytesAtOnce) return absl::OkStatus();
  RETURN_IF_ERROR(AwaitWriting());
  gathered_bytes_ = 0;
  writing_ =
      std::async(std::launch::async, &BlockWriter::Write, this, std::exchange(gathered_, {}));
  return absl::OkStatus();
}

absl::StatusOr<std::unique_ptr<FileWriter>> BlockWriter::Finish(absl::string_view trailer) {
  RETURN_IF_ERROR(AwaitWriting());
  RETURN_IF_ERROR(Write(std::exchange(gathered_, {})));
  RETURN_IF_ERROR(file_->Append(trailer));
  return std::move(file_);
}

absl::Status BlockWriter::AwaitWriting() {
  if (writing_.valid()) status_.Update(writing_.get());
  return status_;
}

absl::Status BlockWriter::Write(std::vector<std::string> blocks) const {
  for (std::string& block : blocks) {
    AppendBlockChecksums(block);
    RETURN_IF_ERROR(file_->Append(block));
  }
  return absl::OkStatus();
}

}  // namespace hivebase::engine
