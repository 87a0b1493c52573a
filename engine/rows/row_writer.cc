#include "engine/rows/row_writer.h"

#include <algorithm>
#include <iterator>

#include "engine/base/status_macros.h"
#include "engine/storage/keys.h"

namespace hivebase::engine {
namespace {

// Whether a new row's cells leave nothing for its log or overflow.
[[gnu::flatten]] bool CanBeWholeHead(std::span<const StoredCell> cells, const RowLimits& limits) {
  size_t size = 0;
  for (const StoredCell& cell : cells) {
    if (cell.is_family_marker()) return false;
    if (size > 0 && SameBytes((&cell)[-1].qualifier, cell.qualifier)) return false;
    size += EncodedSize(cell);
  }
  return size <= limits.whole_row_bytes;
}

}  // namespace

RowWriter::RowWriter(Store& store, FamilyData& family, const RowLimits& limits, ChangeSink& sink)
    : store_(store),
      family_(family),
      limits_(limits),
      sink_(sink),
      keys_(family.id),
      heads_(store, family),
      log_(store, nullptr) {}

absl::StatusOr<Encounter> RowWriter::Add(absl::string_view row, std::span<const StoredCell> cells) {
  ASSIGN_OR_RETURN(head_, heads_.Find(row));
  if (!head_.exists()) family_.CountNewRow();
  family_.superseded_head_bytes += head_.run.size();
  const uint64_t superseded_before = head_.superseded_since_trim;
  RETURN_IF_ERROR(Merge(row, cells));
  const auto can_expire = [](const StoredCell& cell) { return cell.ttl_millis != kNoCellTtl; };
  if (head_.superseded_since_trim != superseded_before || head_.wide ||
      std::ranges::any_of(cells, can_expire)) {
    family_.MarkUntrimmed(row);
  }
  encounter_.trim_due =
      head_.superseded_since_trim > std::max(limits_.surplus_versions, head_.cells_at_trim);
  return encounter_;
}

bool RowWriter::TryAddNew(absl::string_view row, const UniformRun& run) {
  if (run.size() > limits_.whole_row_bytes || !heads_.ClaimHighest(row)) return false;
  family_.CountNewRow();
  Head::EncodeNew(run, encoded_);
  sink_.Put(keys_.Head(row), encoded_.view());
  return true;
}

absl::Status RowWriter::Replace(absl::string_view row, const Head& old,
                                std::span<const StoredCell> cells) {
  DeleteLog(row, old.log_runs);
  if (old.has_overflow) {
    Cursor runs(store_, nullptr, std::string(keys_.OverflowPrefix(row, old.generation)));
    for (runs.SeekToFirst(); runs.valid(); runs.Next()) sink_.Delete(runs.key());
    RETURN_IF_ERROR(runs.status());
  }
  if (cells.empty()) {
    sink_.Delete(keys_.Head(row));
    return absl::OkStatus();
  }
  head_ = {};
  head_.generation = old.generation + 1;
  head_.cells_at_trim = 2 * cells.size();  // Merge counts most of them as superseded again.
  return Merge(row, cells);
}

absl::Status RowWriter::Merge(absl::string_view row, std::span<const StoredCell> cells) {
  encounter_ = {};
  if (!head_.exists() && CanBeWholeHead(cells, limits_)) {
    WriteHead(row, cells);
    return absl::OkStatus();
  }
  newest_.clear();
  displaced_.clear();
  NoteFamilyMarkers(cells);
  if (head_.wide) {
    RETURN_IF_ERROR(AddToOverflow(row, cells, /*meet=*/true));
  } else {
    SplitNewest(cells);
    head_.superseded_since_trim += displaced_.size();
    const size_t size = EncodedSize(newest_);
    if (size > limits_.head_bytes &&
        (size > limits_.whole_row_bytes || size > 4 * EncodedSize(cells))) {
      head_.wide = true;
      displaced_.insert(displaced_.end(), newest_.begin(), newest_.end());
      newest_.clear();
    }
    if (!displaced_.empty()) RETURN_IF_ERROR(StoreDisplaced(row));
  }
  WriteHead(row, newest_);
  return absl::OkStatus();
}

void RowWriter::WriteHead(absl::string_view row, std::span<const StoredCell> cells) {
  head_.Encode(cells, encoded_);
  sink_.Put(keys_.Head(row), encoded_.view());
}

void RowWriter::NoteFamilyMarkers(std::span<const StoredCell> cells) {
  if (head_.newest_family_marker != Head::kNoMarker) {
    for (const StoredCell& cell : cells) {
      encounter_.same_time_marker |=
          cell.separate && cell.is_put() && cell.timestamp == head_.newest_family_marker;
      if (cell.is_put() && cell.timestamp <= head_.deleted_up_to)
        encounter_.hiding_marker = head_.deleted_up_to;
    }
  }
  for (const StoredCell& cell : cells) {
    if (!cell.qualifier.empty()) break;
    if (!cell.is_family_marker()) continue;
    head_.newest_family_marker = std::max(head_.newest_family_marker, cell.timestamp);
    if (cell.type == CellType::kDeleteFamily)
      head_.deleted_up_to = std::max(head_.deleted_up_to, cell.timestamp);
  }
}

void RowWriter::Meet(const StoredCell& added, const StoredCell& first_stored) {
  if (added.is_family_marker() || first_stored.is_family_marker()) return;
  const bool same_time = added.timestamp == first_stored.timestamp;
  // A marker for the newest version has that version's timestamp, and must keep it.
  const bool stamped_now = added.separate && (added.is_put() || added.value.empty());
  encounter_.same_time_column |= stamped_now && same_time;
  if (!added.is_put() || first_stored.is_put()) return;
  encounter_.same_time_marker |= stamped_now && same_time;
  if (same_time ||
      (first_stored.type == CellType::kDeleteColumn && added.timestamp < first_stored.timestamp)) {
    encounter_.hiding_marker = first_stored.timestamp;
  }
}

[[gnu::flatten]] void RowWriter::SplitNewest(std::span<const StoredCell> cells) {
  stored_.clear();
  if (head_.exists()) DecodeRun(head_.run, stored_);
  const auto place = [&](const StoredCell& cell) {
    const bool superseded =
        cell.is_family_marker() || cell.timestamp <= head_.deleted_up_to ||
        (!newest_.empty() && SameBytes(newest_.back().qualifier, cell.qualifier));
    (superseded ? displaced_ : newest_).push_back(cell);
  };
  auto stored = stored_.begin();
  for (const StoredCell& cell : cells) {
    while (stored != stored_.end() && CompareShort(stored->qualifier, cell.qualifier) < 0)
      place(*stored++);
    if (stored != stored_.end() && CompareShort(stored->qualifier, cell.qualifier) == 0) {
      Meet(cell, *stored);
      if (SortsBefore(*stored, cell)) place(*stored++);
    }
    place(cell);
  }
  std::for_each(stored, stored_.end(), place);
}

absl::Status RowWriter::StoreDisplaced(absl::string_view row) {
  if (!head_.wide && head_.log_runs < limits_.log_runs &&
      EncodedSize(displaced_) <= limits_.head_bytes) {
    WriteRun(keys_.Log(row, head_.log_runs++), displaced_);
    return absl::OkStatus();
  }
  RETURN_IF_ERROR(log_.Read(keys_, row, head_.log_runs, displaced_));
  DeleteLog(row, std::exchange(head_.log_runs, 0));
  if (!std::ranges::is_sorted(displaced_, SortsBefore)) std::ranges::sort(displaced_, SortsBefore);
  return AddToOverflow(row, displaced_, /*meet=*/false);
}

absl::Status RowWriter::AddToOverflow(absl::string_view row, std::span<const StoredCell> cells,
                                      bool meet) {
  const size_t run_bytes = std::clamp(EncodedSize(cells), limits_.run_bytes,
                                      std::max(limits_.run_bytes, limits_.head_bytes));
  const std::string last_key(keys_.LastOverflow(row, head_.generation));
  if (!std::exchange(head_.has_overflow, true)) {
    WriteOverflow(row, cells, last_key, run_bytes);
    return absl::OkStatus();
  }
  while (!cells.empty()) {
    overflow().SeekAtOrAfter(keys_.Overflow(row, head_.generation, cells.front()));
    if (!overflow_->valid()) return overflow_->status().ok() ? MissingRun() : overflow_->status();
    stored_.clear();
    DecodeRun(overflow_->value(), stored_);
    // A bound is the run's last cell, so the run takes the cells that sort before that.
    const auto end = overflow_->key() == last_key
                         ? cells.end()
                         : std::ranges::lower_bound(cells, stored_.back(), SortsBefore);
    const std::span<const StoredCell> taken(cells.begin(), end);
    for (const StoredCell& cell : meet ? taken : taken.first(0)) {
      const auto first =
          std::ranges::lower_bound(stored_, FirstCellAt(cell.qualifier), SortsBefore);
      if (first == stored_.end() || first->qualifier != cell.qualifier) continue;
      Meet(cell, *first);
      ++head_.superseded_since_trim;
    }
    merged_.clear();
    std::ranges::merge(stored_, taken, std::back_inserter(merged_), SortsBefore);
    WriteOverflow(row, merged_, overflow_->key(), run_bytes);
    cells = cells.subspan(taken.size());
  }
  return absl::OkStatus();
}

void RowWriter::WriteOverflow(absl::string_view row, std::span<const StoredCell> cells,
                              absl::string_view last_key, size_t run_bytes) {
  // Splitting only past one and a half runs leaves room in both halves.
  for (size_t left = EncodedSize(cells); left > run_bytes + (run_bytes / 2) && cells.size() > 1;) {
    size_t count = 0;
    size_t size = 0;
    do {
      size += EncodedSize(cells[count++]);
    } while (count + 1 < cells.size() && size + EncodedSize(cells[count]) <= run_bytes);
    WriteRun(keys_.Overflow(row, head_.generation, cells[count - 1]), cells.first(count));
    cells = cells.subspan(count);
    left -= size;
  }
  WriteRun(last_key, cells);
}

void RowWriter::WriteRun(absl::string_view key, std::span<const StoredCell> cells) {
  encoded_.Clear();
  AppendRun(encoded_, cells);
  sink_.Put(key, encoded_.view());
}

void RowWriter::DeleteLog(absl::string_view row, uint64_t count) {
  for (uint64_t i = 0; i < count; ++i) sink_.Delete(keys_.Log(row, i));
}

Cursor& RowWriter::overflow() {
  if (!overflow_) overflow_.emplace(store_, nullptr, SpacePrefix(family_.id, Space::kOverflow));
  return *overflow_;
}

}  // namespace hivebase::engine
