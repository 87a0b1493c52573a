#include "engine/jobs/hfile_merger.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/base/status_macros.h"
#include "engine/hfile/key_value.h"
#include "hivebase/bytes.h"
#include "hivebase/errors.h"

namespace hivebase::engine {
namespace {

constexpr size_t kMostFilesReadAhead = 4;

absl::StatusOr<std::unique_ptr<HFileReader>> OpenHFile(const FileSystem& files, const Path& path) {
  ASSIGN_OR_RETURN(std::unique_ptr<FileReader> file, files.Open(path));
  return HFileReader::Open(std::move(file), path.ToString());
}

absl::string_view InfoValue(const HFileInfo& info, const char* name) {
  const auto found = info.find(name);
  return found == info.end() ? absl::string_view() : found->second;
}

}  // namespace

absl::StatusOr<std::optional<HFileSummary>> HFileSummary::Read(const FileSystem& files,
                                                               const FileInfo& file,
                                                               absl::string_view family) {
  ASSIGN_OR_RETURN(const std::unique_ptr<HFileReader> reader, OpenHFile(files, file.path));
  ASSIGN_OR_RETURN(const CellView* first, reader->Next());
  if (first == nullptr) return std::nullopt;
  if (first->family != family) {
    return MakeError(
        Exception::kIO,
        absl::StrCat(file.path.ToString(), " at offset ", reader->offset(),
                     ": the cells are of family ", ToStringBinary(first->family),
                     ", but the folder is named ", ToStringBinary(family), "; the two must match"));
  }
  CellView last;
  if (!ParseKey(InfoValue(reader->info(), kLastKeyInfo), last).ok()) {
    return MakeError(Exception::kCorruptHFile,
                     absl::StrCat(file.path.ToString(), " at offset ",
                                  reader->trailer().file_info_offset, ": no valid ", kLastKeyInfo));
  }
  return HFileSummary{
      .file = file,
      .first_row = std::string(first->row),
      .last_row = std::string(last.row),
      .compression = std::string(reader->compression()),
      .written_millis =
          FromBytes<int64_t>(InfoValue(reader->info(), kBulkLoadTimeInfo)).value_or(0),
      .cell_count = static_cast<int64_t>(reader->trailer().cell_count)};
}

HFileMerger::HFileMerger(const FileSystem& files, std::vector<HFileSummary> summaries)
    : files_(files), summaries_(std::move(summaries)) {
  std::ranges::stable_sort(summaries_, {}, &HFileSummary::first_row);
}

// The files of one load share a sequence id, so of equal cells HBase returns that of the smaller
// file, and failing that of the later one (StoreFileComparators.SEQ_ID).
bool HFileMerger::ComesLater(const Source& a, const Source& b) {
  if (const int order = CompareCells(*a.cell, *b.cell); order != 0) return order > 0;
  return std::tie(a.summary->file.size, b.summary->written_millis, b.summary->file.path.path) >
         std::tie(b.summary->file.size, a.summary->written_millis, a.summary->file.path.path);
}

absl::Status HFileMerger::AdvanceLast() {
  ASSIGN_OR_RETURN(heap_.back().cell, heap_.back().reader->Next());
  if (heap_.back().cell == nullptr) {
    heap_.pop_back();
  } else if (heap_.size() > 1) {
    std::push_heap(heap_.begin(), heap_.end(), ComesLater);
  }
  return absl::OkStatus();
}

[[gnu::flatten]] absl::StatusOr<const CellView*> HFileMerger::Next() {
  // The files of most loads do not overlap, and then a cell needs no merging.
  absl::StatusOr<const CellView*> cell = alone_ != nullptr ? alone_->Next() : Merge();
  if (alone_ != nullptr && cell.ok() && *cell == nullptr) [[unlikely]] {
    heap_.clear();
    cell = Merge();
  }
  return cell;
}

[[gnu::noinline]] absl::StatusOr<const CellView*> HFileMerger::Merge() {
  if (!heap_.empty()) {
    std::pop_heap(heap_.begin(), heap_.end(), ComesLater);
    RETURN_IF_ERROR(AdvanceLast());
  }
  while (opened_ < summaries_.size() &&
         (heap_.empty() || summaries_[opened_].first_row <= heap_.front().cell->row)) {
    Source source{.summary = &summaries_[opened_++]};
    ASSIGN_OR_RETURN(source.reader, OpenHFile(files_, source.summary->file.path));
    if (heap_.size() < kMostFilesReadAhead) source.reader->ReadAhead();
    heap_.push_back(std::move(source));
    RETURN_IF_ERROR(AdvanceLast());
  }
  const bool is_alone =
      heap_.size() == 1 &&
      (opened_ == summaries_.size() || heap_[0].summary->last_row < summaries_[opened_].first_row);
  alone_ = is_alone ? heap_[0].reader.get() : nullptr;
  return heap_.empty() ? nullptr : heap_.front().cell;
}

}  // namespace hivebase::engine
