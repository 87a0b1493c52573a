// What every write does with its cells before they reach their rows.

#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "engine/rows/run.h"
#include "hivebase/cell.h"

namespace hivebase::engine {

// Fails as a region server does on a bad row key, timestamp or size.
absl::Status CheckCell(const CellView& cell);

inline constexpr size_t kLargestCell = 10485760;

// As a region server counts it.
inline size_t CellSize(const CellView& cell) {
  constexpr size_t kOverhead = 24;
  return cell.row.size() + cell.family.size() + cell.qualifier.size() + cell.value.size() +
         kOverhead;
}

// CheckCell, for a cell whose row and family have passed it.
inline absl::Status CheckNextCell(const CellView& cell) {
  return cell.timestamp < 0 || CellSize(cell) > kLargestCell ? CheckCell(cell) : absl::OkStatus();
}

inline bool SameRowAndFamily(const CellView& a, const CellView& b) {
  return SameBytes(a.row, b.row) && SameBytes(a.family, b.family);
}

// Borrows the cell's bytes. It still needs TableWriter::Stamp. It is built in place, because a copy
// would wait for the stores of its fields.
[[gnu::flatten]] inline StoredCell& AppendStored(const CellView& cell,
                                                 std::vector<StoredCell>& cells) {
  StoredCell& stored = cells.emplace_back();
  stored.timestamp = cell.timestamp;
  stored.type = cell.type;
  if (!stored.is_family_marker()) stored.qualifier = cell.qualifier;
  if (stored.is_put()) {
    stored.ttl_millis = cell.ttl_millis;
    stored.value = cell.value;
  }
  return stored;
}

// Whether the cells ascend, with no two equal.
bool AreInOrder(std::span<const StoredCell> cells);

// Makes them so. Of equal cells, the later stays.
void PutInOrder(std::vector<StoredCell>& cells);

}  // namespace hivebase::engine
