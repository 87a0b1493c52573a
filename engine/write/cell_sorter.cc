#include "engine/write/cell_sorter.h"

#include <algorithm>
#include <utility>

#include "engine/base/coding.h"
#include "engine/base/status_macros.h"
#include "engine/write/new_cells.h"

namespace hivebase::engine {
namespace {

// An entry's value is one of these, and then a run.
constexpr char kPlain = 'P';
constexpr char kOther = 'O';

// Whether they can be a UniformRun, and the head of a new row.
bool ArePlain(std::span<const StoredCell> cells) {
  const auto differ = [](const StoredCell& a, const StoredCell& b) {
    return static_cast<const Stamp&>(a) != b || CompareShort(a.qualifier, b.qualifier) >= 0;
  };
  return cells.front().is_plain() && std::ranges::adjacent_find(cells, differ) == cells.end();
}

}  // namespace

[[gnu::flatten]] absl::Status CellSorter::Add(std::span<const CellView> cells) {
  constexpr size_t kBytesPerEntry = 24;
  for (auto cell = cells.begin(); cell != cells.end();) {
    const CellView& first = *cell;
    cells_.clear();
    do {
      AppendStored(*cell, cells_);
    } while (++cell != cells.end() && SameRowAndFamily(*cell, first));
    runs_.Clear();
    runs_.AppendByte(ArePlain(cells_) ? kPlain : kOther);
    AppendRun(runs_, cells_);
    place_.Clear();
    place_.AppendSized(first.family);
    place_.Append(first.row);
    RETURN_IF_ERROR(runs_by_row_.Add(place_.view(), runs_.view()));
    bytes_ += place_.size() + runs_.size() + kBytesPerEntry;
  }
  return absl::OkStatus();
}

bool CellSorter::ComesBefore(absl::string_view family, absl::string_view other) {
  return std::pair(family.size(), family) < std::pair(other.size(), other);
}

absl::StatusOr<const CellSorter::Row*> CellSorter::Next() {
  if (!std::exchange(reading_, true)) {
    ASSIGN_OR_RETURN(ahead_, runs_by_row_.Next());
  }
  if (ahead_ == nullptr) return nullptr;
  place_.Clear();
  place_.Append(ahead_->key);
  runs_.Clear();
  bool is_plain = false;
  // Any number of cells may repeat one row, so those that lose are dropped as the row grows.
  for (size_t squeeze_at = size_t{1} << 20;
       ahead_ != nullptr && SameBytes(ahead_->key, place_.view());) {
    if (runs_.size() > squeeze_at) {
      PutInOrder(DecodeRow());
      ByteBuffer squeezed;
      AppendRun(squeezed, cells_);
      runs_.Clear();
      runs_.AppendSized(squeezed.view());
      squeeze_at = std::max(squeeze_at, 2 * runs_.size());
    }
    is_plain = runs_.empty() && ahead_->value.front() == kPlain;
    runs_.AppendSized(ahead_->value.substr(1));
    ASSIGN_OR_RETURN(ahead_, runs_by_row_.Next());
  }
  row_.plain_run = is_plain ? Decoder(runs_.view()).Sized() : absl::string_view();
  Decoder place(place_.view());
  row_.family = place.Sized();
  row_.key = place.rest();
  return &row_;
}

std::vector<StoredCell>& CellSorter::DecodeRow() {
  cells_.clear();
  for (Decoder in(runs_.view()); !in.done();) DecodeRun(in.Sized(), cells_);
  return cells_;
}

void CellSorter::Rewind() {
  runs_by_row_.Rewind();
  reading_ = false;
}

void CellSorter::Clear() {
  runs_by_row_.Clear();
  reading_ = false;
  bytes_ = 0;
}

}  // namespace hivebase::engine
