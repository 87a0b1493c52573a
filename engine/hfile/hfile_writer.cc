#include "engine/hfile/hfile_writer.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/base/status_macros.h"
#include "engine/files/open_file.h"
#include "engine/hfile/block.h"
#include "engine/hfile/block_writer.h"
#include "engine/hfile/byte_cursor.h"
#include "engine/hfile/key_value.h"
#include "engine/hfile/trailer.h"
#include "hivebase/errors.h"

namespace hivebase::engine {
// Named, because State has external linkage and holds these types.
inline namespace hfile_writer_parts {

// Points at a block by its first key.
struct IndexEntry {
  void AppendPlace(std::string& out) const {
    AppendBigEndian(offset, out);
    AppendBigEndian(size, out);
  }

  std::string key;
  uint64_t offset = 0;
  uint32_t size = 0;
};

void AppendHadoopVint(uint32_t value, std::string& out) {
  if (value < 0x80) return out.push_back(static_cast<char>(value));
  std::string digits = ToBytes(value);
  digits.erase(0, digits.find_first_not_of('\0'));
  out.push_back(static_cast<char>(-112 - static_cast<int>(digits.size())));
  out += digits;
}

std::string EncodeRootIndex(const std::vector<IndexEntry>& entries) {
  std::string payload;
  for (const IndexEntry& entry : entries) {
    entry.AppendPlace(payload);
    AppendHadoopVint(entry.key.size(), payload);
    payload += entry.key;
  }
  return payload;
}

// The count, where each entry starts and the last ends, then the entries.
std::string EncodeLeafIndex(const std::vector<IndexEntry>& entries) {
  std::string starts = ToBytes<uint32_t>(entries.size());
  std::string body;
  for (const IndexEntry& entry : entries) {
    AppendBigEndian<uint32_t>(body.size(), starts);
    entry.AppendPlace(body);
    body += entry.key;
  }
  return absl::StrCat(starts, ToBytes<uint32_t>(body.size()), body);
}

// What HBase wants to know about a file without reading its cells.
class CellStatistics {
 public:
  int64_t count() const { return count_; }

  void Add(const CellView& cell, size_t key_size) {
    ++count_;
    key_bytes_ += key_size;
    value_bytes_ += cell.value.size();
    has_ttl_ |= cell.ttl_millis != kNoCellTtl;
    // A scan skips a file outside its time range, and such a marker hides all that is older.
    const bool hides_older =
        cell.type == CellType::kDeleteColumn || cell.type == CellType::kDeleteFamily;
    min_timestamp_ = std::min(min_timestamp_, hides_older ? 0 : cell.timestamp);
    max_timestamp_ = std::max(max_timestamp_, cell.timestamp);
    if (cell.type == CellType::kPut) earliest_put_ = std::min(earliest_put_, cell.timestamp);
  }

  HFileInfo Describe(const std::string& last_key, int64_t now_millis) const {
    return {
        {kLastKeyInfo, last_key},
        {kMaxTagsLengthInfo, ToBytes<uint32_t>(has_ttl_ ? kTtlTagSize : 0)},
        {kTagsCompressedInfo, std::string(1, '\0')},
        {kBulkLoadTimeInfo, ToBytes(now_millis)},
        {"hfile.AVG_KEY_LEN", ToBytes<uint32_t>(key_bytes_ / count_)},
        {"hfile.AVG_VALUE_LEN", ToBytes<uint32_t>(value_bytes_ / count_)},
        {"hfile.CREATE_TIME_TS", ToBytes(now_millis)},
        {"EARLIEST_PUT_TS", ToBytes(earliest_put_)},
        {"MAJOR_COMPACTION_KEY", "\xFF"},
        {"TIMERANGE", ToBytes(min_timestamp_) + ToBytes(max_timestamp_)},
    };
  }

 private:
  int64_t count_ = 0;
  uint64_t key_bytes_ = 0;
  uint64_t value_bytes_ = 0;
  bool has_ttl_ = false;
  int64_t min_timestamp_ = kLatestTimestamp;
  int64_t max_timestamp_ = 0;
  int64_t earliest_put_ = kLatestTimestamp;
};

}  // namespace hfile_writer_parts

// The index has one level until it outgrows a block. From then on leaves go among the data, and
// only the root, with an entry for each leaf, stays in memory.
class HFileWriter::State {
 public:
  State(std::unique_ptr<FileWriter> file, Path folder, const BlockCodec& codec,
        HFileOptions options)
      : blocks_(std::move(file), codec),
        folder_(std::move(folder)),
        codec_(codec),
        options_(std::move(options)) {}

  int64_t cell_count() const { return statistics_.count(); }

  absl::Status Append(CellView cell) {
    RETURN_IF_ERROR(CheckKeyLengths(cell));
    if (cell.timestamp < 0) {
      return MakeError(Exception::kIllegalArgument,
                       absl::StrCat("Timestamp cannot be negative. ts=", cell.timestamp));
    }
    if (cell.timestamp == kLatestTimestamp) cell.timestamp = options_.now_millis;
    const int order = cell_count() == 0 ? 1 : CompareCells(cell, last_);
    if (order < 0) return OrderError(cell);
    // Equal keys stay in one block, or a seek by the index would miss the first of them.
    if (order > 0 && data_.size() >= options_.block_size) RETURN_IF_ERROR(EndDataBlock());
    last_key_.clear();
    AppendKey(cell, last_key_);
    RETURN_IF_ERROR(ParseKey(last_key_, last_));
    if (data_.empty()) first_key_ = last_key_;
    AppendKeyValue(cell, data_);
    AppendTags(cell, data_);
    statistics_.Add(cell, last_key_.size());
    return absl::OkStatus();
  }

  absl::StatusOr<Path> Finish(const FileSystem& files) {
    if (cell_count() == 0) return absl::FailedPreconditionError("An HFile needs at least one cell");
    RETURN_IF_ERROR(EndDataBlock());
    RETURN_IF_ERROR(WriteRootIndex());
    RETURN_IF_ERROR(WriteBlock(kRootIndexMagic, "").status());  // The index of no meta blocks.
    trailer_.file_info_offset = blocks_.offset();
    const HFileInfo info = statistics_.Describe(last_key_, options_.now_millis);
    RETURN_IF_ERROR(WriteBlock(kFileInfoMagic, EncodeHFileInfo(info)).status());
    trailer_.cell_count = cell_count();
    trailer_.codec_id = codec_.id;
    trailer_.uncompressed_size += HFileTrailer::kSize;
    ASSIGN_OR_RETURN(std::unique_ptr<FileWriter> file, blocks_.Finish(trailer_.Encode()));
    Path path = folder_.Child(RandomFileName());
    RETURN_IF_ERROR(files.Publish(std::move(file), path));
    return path;
  }

 private:
  absl::Status OrderError(const CellView& cell) const {
    return MakeError(
        Exception::kIO,
        absl::StrCat("Added a key not lexically larger than previous. Current cell = ",
                     DescribeKey(cell), ", lastCell = ", DescribeKey(last_),
                     ". An HFile needs each row key once, in byte order, where \"10\" comes before "
                     "\"9\": sort by the key as a string"));
  }

  absl::StatusOr<IndexEntry> WriteBlock(absl::string_view magic, absl::string_view payload,
                                        std::string first_key = "") {
    const uint64_t offset = blocks_.offset();
    RETURN_IF_ERROR(blocks_.Add(magic, payload));
    trailer_.uncompressed_size += kBlockHeaderSize + payload.size();
    return IndexEntry{std::move(first_key), offset,
                      static_cast<uint32_t>(blocks_.offset() - offset)};
  }

  absl::Status EndDataBlock() {
    if (leaf_size_ >= options_.index_block_size) RETURN_IF_ERROR(EndLeaf());
    trailer_.last_data_block_offset = blocks_.offset();
    ASSIGN_OR_RETURN(IndexEntry entry, WriteBlock(kDataBlockMagic, data_, first_key_));
    data_.clear();
    leaf_size_ += entry.key.size() + sizeof entry.offset + 2 * sizeof entry.size;
    leaf_.push_back(std::move(entry));
    return absl::OkStatus();
  }

  absl::Status EndLeaf() {
    const std::string payload = EncodeLeafIndex(leaf_);
    ASSIGN_OR_RETURN(IndexEntry entry, WriteBlock(kLeafIndexMagic, payload, leaf_.front().key));
    trailer_.index_size += payload.size();
    root_.push_back(std::move(entry));
    leaf_.clear();
    leaf_size_ = 0;
    return absl::OkStatus();
  }

  absl::Status WriteRootIndex() {
    const bool has_leaves = !root_.empty();
    if (has_leaves) RETURN_IF_ERROR(EndLeaf());
    const std::vector<IndexEntry>& entries = has_leaves ? root_ : leaf_;
    std::string payload = EncodeRootIndex(entries);
    if (has_leaves) {
      // Where HBase would split the file: the first entry of the middle leaf.
      root_[root_.size() / 2].AppendPlace(payload);
      AppendBigEndian<uint32_t>(0, payload);
    }
    trailer_.root_index_offset = blocks_.offset();
    trailer_.root_index_count = entries.size();
    trailer_.index_levels = has_leaves ? 2 : 1;
    trailer_.index_size += payload.size();
    return WriteBlock(kRootIndexMagic, payload).status();
  }

  BlockWriter blocks_;
  Path folder_;
  const BlockCodec& codec_;
  HFileOptions options_;

  std::string data_;
  std::string first_key_;
  std::string last_key_;
  CellView last_;  // Borrows from last_key_.

  std::vector<IndexEntry> leaf_;
  size_t leaf_size_ = 0;
  std::vector<IndexEntry> root_;

  CellStatistics statistics_;
  HFileTrailer trailer_;
};

absl::StatusOr<HFileWriter> HFileWriter::Create(const FileSystem& files, const Path& folder,
                                                HFileOptions options) {
  ASSIGN_OR_RETURN(const BlockCodec* codec, BlockCodec::FromName(options.compression));
  ASSIGN_OR_RETURN(std::unique_ptr<FileWriter> file, files.Create(folder));
  options.block_size = std::max<size_t>(options.block_size, 1);
  options.index_block_size = std::max<size_t>(options.index_block_size, 1);
  return HFileWriter(std::make_unique<State>(std::move(file), folder, *codec, std::move(options)));
}

HFileWriter::HFileWriter(std::unique_ptr<State> state) : state_(std::move(state)) {}
HFileWriter::HFileWriter(HFileWriter&&) noexcept = default;
HFileWriter& HFileWriter::operator=(HFileWriter&&) noexcept = default;
HFileWriter::~HFileWriter() = default;

absl::Status HFileWriter::Append(const CellView& cell) { return state_->Append(cell); }

int64_t HFileWriter::cell_count() const { return state_->cell_count(); }

absl::StatusOr<Path> HFileWriter::Finish(const FileSystem& files) { return state_->Finish(files); }

}  // namespace hivebase::engine
