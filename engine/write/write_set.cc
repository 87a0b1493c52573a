#include "engine/write/write_set.h"

#include <algorithm>
#include <iterator>
#include <tuple>
#include <utility>

#include "engine/base/status_macros.h"
#include "engine/engine.h"
#include "engine/write/new_cells.h"
#include "hivebase/bytes.h"

namespace hivebase::engine {

[[gnu::flatten]] absl::Status WriteSet::Add(const CellView& cell) {
  const bool same_segment =
      !segments_.empty() && SameBytes(segments_.back().row, cell.row) &&
      SameBytes(schema()->descriptor.families[segments_.back().family].name, cell.family);
  RETURN_IF_ERROR(same_segment ? CheckNextCell(cell) : StartSegment(cell));
  StoredCell& stored = AppendStored(cell, cells_);
  writer_.Stamp(stored);
  bytes_ += EncodedSize(stored);
  ++segments_.back().end;
  return absl::OkStatus();
}

absl::Status WriteSet::AddVersionMarker(CellView marker, const Stamp& version) {
  marker.timestamp = version.timestamp;
  RETURN_IF_ERROR(Add(marker));
  if (version.separate) {
    cells_.back().separate = true;
    cells_.back().value = Keep(ToBytes(version.write_order));
  }
  return absl::OkStatus();
}

[[gnu::noinline]] absl::Status WriteSet::StartSegment(const CellView& cell) {
  RETURN_IF_ERROR(CheckCell(cell));
  ASSIGN_OR_RETURN(const size_t family, schema()->FindFamily(cell.family));
  segments_.push_back({family, cell.row, cells_.size(), cells_.size()});
  return absl::OkStatus();
}

void WriteSet::Truncate(size_t size) {
  cells_.resize(size);
  while (!segments_.empty() && segments_.back().begin >= size) segments_.pop_back();
  if (!segments_.empty()) segments_.back().end = size;
}

std::span<const StoredCell> WriteSet::SortedCells(std::span<const Segment> segments) {
  const auto cells_of = [&](const Segment& segment) {
    return std::span(cells_).subspan(segment.begin, segment.end - segment.begin);
  };
  if (segments.size() == 1 && AreInOrder(cells_of(segments.front())))
    return cells_of(segments.front());
  sorted_.clear();
  for (const Segment& segment : segments)
    std::ranges::copy(cells_of(segment), std::back_inserter(sorted_));
  PutInOrder(sorted_);
  return sorted_;
}

absl::Status WriteSet::WriteRows() {
  const auto position = [](const Segment& segment) {
    return std::tie(segment.family, segment.row, segment.begin);
  };
  if (!std::ranges::is_sorted(segments_, {}, position)) std::ranges::sort(segments_, {}, position);

  constexpr size_t kBytesPerRow = 64;
  writer_.UseBatch(bytes_ + ((segments_.size() + 1) * kBytesPerRow));
  for (auto first = segments_.begin(), end = first; first != segments_.end(); first = end) {
    end = std::find_if(first + 1, segments_.end(), [&](const Segment& next) {
      return next.family != first->family || next.row != first->row;
    });
    RETURN_IF_ERROR(writer_.Write(first->family, first->row, SortedCells({first, end})));
  }
  return absl::OkStatus();
}

absl::Status WriteAtomically(
    Engine& engine, absl::string_view table, const NoteHandler& note,
    const std::function<absl::Status(WriteSet&, const NoteHandler&)>& fill) {
  return TableWriter::Run(engine, table, note,
                          [&](TableWriter& writer, const NoteHandler& explain) {
                            WriteSet writes(writer);
                            RETURN_IF_ERROR(fill(writes, explain));
                            return writes.WriteRows();
                          });
}

}  // namespace hivebase::engine
