#include "engine/hfile/hfile_reader.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/base/coding.h"
#include "engine/base/messages.h"
#include "engine/base/status_macros.h"
#include "engine/hfile/key_value.h"
#include "hivebase/errors.h"

namespace hivebase::engine {
namespace {

CellLayout LayoutOf(const HFileInfo& info) {
  const auto compressed = info.find(kTagsCompressedInfo);
  const auto version = info.find("KEY_VALUE_VERSION");
  return {.has_tags = info.contains(kMaxTagsLengthInfo),
          .compresses_tags = compressed != info.end() && ByteCursor(compressed->second).Byte() != 0,
          .has_sequence = version != info.end() && version->second == ToBytes(int32_t{1})};
}

bool MayFollow(const CellView* last, const CellView& cell) {
  if (cell.row.empty()) return false;
  if (last == nullptr) return true;
  if (CompareShort(cell.family, last->family) != 0) return false;
  // These settle it for most cells, and spare them the call.
  if (const int order = CompareShort(last->row, cell.row); order != 0) return order < 0;
  return CompareShort(last->qualifier, cell.qualifier) < 0 || CompareCells(*last, cell) <= 0;
}

[[gnu::noinline]] absl::Status Misplaced(const CellView* last, const CellView& cell) {
  if (cell.row.empty()) return absl::InvalidArgumentError("a cell has an empty row key");
  return absl::InvalidArgumentError(
      absl::StrCat("the cells must be in order and of one family, but ", DescribeKey(cell),
                   " follows ", DescribeKey(*last)));
}

}  // namespace

HFileReader::HFileReader(std::unique_ptr<FileReader> file, std::string name)
    : file_(std::move(file)), name_(std::move(name)) {}

absl::StatusOr<std::unique_ptr<HFileReader>> HFileReader::Open(std::unique_ptr<FileReader> file,
                                                               std::string name) {
  std::unique_ptr<HFileReader> reader(new HFileReader(std::move(file), std::move(name)));
  RETURN_IF_ERROR(reader->WithPlace(reader->ReadMetadata()));
  return reader;
}

[[gnu::noinline]] absl::Status HFileReader::WithPlace(const absl::Status& status) const {
  if (status.ok()) return status;
  const std::string message = absl::StrCat(name_, " at offset ", offset_, ": ", status.message());
  return absl::IsInvalidArgument(status) ? MakeError(Exception::kCorruptHFile, message)
                                         : WithMessage(status, message);
}

absl::Status HFileReader::ReadMetadata() {
  trailer_offset_ = file_->size() - std::min<uint64_t>(file_->size(), HFileTrailer::kSize);
  offset_ = trailer_offset_;
  ASSIGN_OR_RETURN(const std::string tail, file_->Read(offset_, HFileTrailer::kSize));
  ASSIGN_OR_RETURN(trailer_, HFileTrailer::Parse(tail));
  ASSIGN_OR_RETURN(codec_, BlockCodec::FromId(trailer_.codec_id));
  if (trailer_.file_info_offset >= trailer_offset_) {
    return absl::InvalidArgumentError("the trailer points past the blocks: some are missing");
  }
  offset_ = trailer_.file_info_offset;
  Block block;
  RETURN_IF_ERROR(block.Read(*file_, offset_, trailer_offset_, *codec_));
  if (block.magic != kFileInfoMagic) {
    return absl::InvalidArgumentError("the trailer does not point at the file info");
  }
  ASSIGN_OR_RETURN(info_, ParseHFileInfo(block.payload()));
  blocks_.emplace(*file_, trailer_offset_, *codec_);
  decoder_ = CellDecoder(LayoutOf(info_));
  return absl::OkStatus();
}

[[gnu::flatten]] absl::StatusOr<const CellView*> HFileReader::Next() {
  if (decoder_.AtEndOfBlock()) [[unlikely]] {
    const absl::StatusOr<bool> started = StartDataBlock();
    if (!started.ok()) return WithPlace(started.status());
    if (!*started) return nullptr;
  }
  absl::StatusOr<const CellView*> cell = decoder_.Next();
  if (!cell.ok()) [[unlikely]]
    return WithPlace(cell.status());
  if (!MayFollow(last_, **cell)) [[unlikely]]
    return WithPlace(Misplaced(last_, **cell));
  ++cell_count_;
  return last_ = *cell;
}

[[gnu::noinline]] absl::StatusOr<bool> HFileReader::StartDataBlock() {
  while (decoder_.AtEndOfBlock()) {
    const absl::StatusOr<const Block*> next = blocks_->Next();
    offset_ = blocks_->offset();
    ASSIGN_OR_RETURN(const Block* block, next);
    if (block == nullptr) {
      RETURN_IF_ERROR(CheckComplete());
      return false;
    }
    if (block->magic == kDataBlockMagic || block->magic == kEncodedDataBlockMagic) {
      RETURN_IF_ERROR(
          decoder_.StartBlock(block->payload(), block->magic == kEncodedDataBlockMagic));
    }
  }
  return true;
}

absl::Status HFileReader::CheckComplete() const {
  if (cell_count_ == trailer_.cell_count) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat("the trailer counts ", trailer_.cell_count,
                                                 " cells, but the blocks hold ", cell_count_));
}

}  // namespace hivebase::engine
