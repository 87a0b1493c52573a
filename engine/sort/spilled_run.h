#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>

#include "engine/base/status_macros.h"
#include "engine/files/open_file.h"
#include "engine/sort/sort_record.h"

namespace hivebase::engine {

inline constexpr size_t kSpillBufferSize = size_t{64} << 10;

// Reads one sorted stretch of the spill file.
class SpilledRun {
 public:
  SpilledRun(uint64_t start, uint64_t end) : start_(start), offset_(start), end_(end) {}

  void Rewind() { *this = {start_, end_}; }

  const SortEntry& entry() const { return entry_; }

  // Returns false at the end.
  absl::StatusOr<bool> Advance(const OpenFile& file) {
    if (position_ == buffer_.size() && offset_ == end_) return false;
    RETURN_IF_ERROR(Fill(file, sizeof(RecordHeader)));
    const size_t size = RecordHeader::At(&buffer_[position_]).record_size();
    RETURN_IF_ERROR(Fill(file, size));
    entry_ = EntryAt(&buffer_[position_]);
    position_ += size;
    return true;
  }

 private:
  absl::Status Fill(const OpenFile& file, size_t needed) {
    if (buffer_.size() - position_ >= needed) return absl::OkStatus();
    buffer_.erase(0, std::exchange(position_, 0));
    const size_t length = std::min<uint64_t>(std::max(needed, kSpillBufferSize), end_ - offset_);
    RETURN_IF_ERROR(file.ReadAt(offset_, length, buffer_));
    offset_ += length;
    return buffer_.size() >= needed ? absl::OkStatus()
                                    : absl::DataLossError("A sort's temporary file was cut short");
  }

  uint64_t start_;
  uint64_t offset_;
  uint64_t end_;
  std::string buffer_;
  size_t position_ = 0;
  SortEntry entry_;
};

}  // namespace hivebase::engine
