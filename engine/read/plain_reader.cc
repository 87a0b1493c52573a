#include "engine/read/plain_reader.h"

#include <algorithm>

namespace hivebase::engine {

// Inlined into a scanner, its loop would run out of registers.
[[gnu::noinline, gnu::flatten]] const std::span<const CellView>& PlainReader::Read(
    absl::string_view row, absl::string_view run) {
  RunReader reader(run);
  if (reader.shape() != shape_) [[unlikely]]
    LearnShape(reader.shape());
  CellView* cell = cells_.data();
  for (const uint8_t chosen : chosen_) {
    const absl::string_view value = reader.NextValue();
    if (chosen == 0) continue;
    cell->row = row;
    cell->value = value;
    cell->timestamp = reader.stamp().timestamp;
    ++cell;
  }
  return view_;
}

[[gnu::noinline]] void PlainReader::LearnShape(absl::string_view shape) {
  // Spares a narrow row's first read the growth of the vector.
  constexpr size_t kUsualColumns = 12;
  shape_.assign(shape.data(), shape.size());
  ++shapes_seen_;
  chosen_.clear();
  cells_.clear();
  cells_.reserve(kUsualColumns);
  auto wanted = named_.begin();
  ForEachQualifier(shape_, [&](absl::string_view qualifier) {
    if (limit_ && std::ssize(cells_) >= std::max(*limit_, 1)) return;
    int order = -1;
    while (wanted != named_.end() && (order = wanted->compare(qualifier)) <= 0) {
      ++wanted;
      if (order == 0) break;
    }
    const bool chosen = named_.empty() || order == 0;
    chosen_.push_back(chosen ? 1 : 0);
    if (chosen) cells_.push_back({.family = family_, .qualifier = qualifier});
  });
  while (!chosen_.empty() && chosen_.back() == 0) chosen_.pop_back();
  view_ = cells_;
}

}  // namespace hivebase::engine
