#include "engine/hfile/block_stream.h"

#include <utility>

#include "engine/base/status_macros.h"

namespace hivebase::engine {

void BlockStream::Fill(Group& group, uint64_t offset, size_t least_bytes) const {
  group.count = 0;
  group.end = offset;
  for (size_t bytes = 0; bytes < least_bytes && group.end != end_;) {
    if (group.count == group.blocks.size()) group.blocks.emplace_back();
    Block& block = group.blocks[group.count];
    group.status = block.Read(file_, group.end, end_, codec_);
    if (!group.status.ok()) return;
    ++group.count;
    group.end += block.size_on_disk;
    bytes += kBlockHeaderSize + block.payload().size();
  }
}

absl::StatusOr<const Block*> BlockStream::Next() {
  constexpr size_t kBytesAhead = size_t{4} << 20;
  offset_ = next_offset_;
  while (taken_ == current_.count) {
    RETURN_IF_ERROR(current_.status);
    if (offset_ == end_) return nullptr;
    if (filling_.valid()) {
      filling_.get();
      std::swap(current_, coming_);
    } else {
      Fill(current_, offset_, 1);
    }
    taken_ = 0;
    if (reads_ahead_ && current_.status.ok() && current_.end != end_) {
      filling_ = std::async(std::launch::async,
                            [this, start = current_.end] { Fill(coming_, start, kBytesAhead); });
    }
  }
  const Block& block = current_.blocks[taken_++];
  next_offset_ += block.size_on_disk;
  return &block;
}

}  // namespace hivebase::engine
