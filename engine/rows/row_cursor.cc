#include "engine/rows/row_cursor.h"

#include <algorithm>

#include "engine/storage/keys.h"
#include "engine/storage/store.h"

namespace hivebase::engine {
namespace {

size_t FirstNotBefore(const std::vector<StoredCell>& cells, size_t from, const StoredCell& target) {
  // The target is most often the very next cell.
  for (const size_t near = std::min(from + 2, cells.size()); from < near; ++from) {
    if (!SortsBefore(cells[from], target)) return from;
  }
  return std::lower_bound(cells.begin() + from, cells.end(), target, SortsBefore) - cells.begin();
}

}  // namespace

RowCursor::RowCursor(Store& store, const Snapshot* snapshot, uint64_t data_id)
    : store_(store),
      snapshot_(snapshot),
      data_id_(data_id),
      keys_(data_id),
      log_(store, snapshot) {}

void RowCursor::Open(absl::string_view row, const Head& head, bool with_history) {
  row_ = row;
  generation_ = head.generation;
  recent_.clear();
  run_.clear();
  recent_index_ = run_index_ = 0;
  DecodeRun(head.run, recent_);
  if (with_history && head.log_runs > 0) {
    status_.Update(log_.Read(keys_, row, head.log_runs, recent_));
    std::ranges::sort(recent_, SortsBefore);
  }
  if (with_history && head.has_overflow) OpenOverflow();
  PickCell();
}

void RowCursor::OpenOverflow() {
  if (!overflow_) overflow_.emplace(store_, snapshot_, SpacePrefix(data_id_, Space::kOverflow));
  const absl::string_view prefix = keys_.OverflowPrefix(row_, generation_);
  // In a forward scan this row's runs tend to follow the last row's, and a step is cheaper than a
  // seek.
  if (on_last_run_ && overflow_->valid() && overflow_->key() < prefix) {
    overflow_->Next();
    if (overflow_->valid() && overflow_->key() < prefix) overflow_->SeekAtOrAfter(prefix);
  } else {
    overflow_->SeekAtOrAfter(prefix);
  }
  LoadOverflowRun();
}

void RowCursor::LoadOverflowRun() {
  run_.clear();
  run_index_ = 0;
  if (!overflow_->valid()) {
    status_.Update(overflow_->status());
    status_.Update(MissingRun());
    return;
  }
  on_last_run_ = overflow_->key() == keys_.LastOverflow(row_, generation_);
  DecodeRun(overflow_->value(), run_);
}

void RowCursor::NextOverflowRun() {
  if (on_last_run_) return;
  overflow_->Next();
  LoadOverflowRun();
}

void RowCursor::SeekOverflow(const StoredCell& target) {
  if (run_index_ == run_.size()) return;
  if (SortsBefore(run_.back(), target)) NextOverflowRun();
  if (!run_.empty() && SortsBefore(run_.back(), target) && !on_last_run_) {
    overflow_->SeekAtOrAfter(keys_.Overflow(row_, generation_, target));
    LoadOverflowRun();
  }
  run_index_ = FirstNotBefore(run_, run_index_, target);
}

void RowCursor::PickCell() {
  const StoredCell* recent = recent_index_ < recent_.size() ? &recent_[recent_index_] : nullptr;
  const StoredCell* older = run_index_ < run_.size() ? &run_[run_index_] : nullptr;
  cell_ = recent == nullptr || (older != nullptr && SortsBefore(*older, *recent)) ? older : recent;
  if (!status_.ok()) cell_ = nullptr;
}

void RowCursor::Next() {
  if (cell_ == recent_.data() + recent_index_ && recent_index_ < recent_.size()) {
    ++recent_index_;
  } else if (++run_index_ == run_.size()) {
    NextOverflowRun();
  }
  PickCell();
}

void RowCursor::Seek(const StoredCell& target) {
  recent_index_ = FirstNotBefore(recent_, recent_index_, target);
  SeekOverflow(target);
  PickCell();
}

void RowCursor::SkipColumn() {
  skip_target_.assign(cell_->qualifier.data(), cell_->qualifier.size()).push_back('\0');
  Seek(FirstCellAt(skip_target_));
}

}  // namespace hivebase::engine
