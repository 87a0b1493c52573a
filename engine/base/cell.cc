#include "hivebase/cell.h"

#include <algorithm>

#include "engine/base/coding.h"

namespace hivebase {

absl::string_view CellTypeName(CellType type) {
  switch (type) {
    case CellType::kPut:
      return "Put";
    case CellType::kDelete:
      return "Delete";
    case CellType::kDeleteFamilyVersion:
      return "DeleteFamilyVersion";
    case CellType::kDeleteColumn:
      return "DeleteColumn";
    case CellType::kDeleteFamily:
      return "DeleteFamily";
  }
  return "Unknown";
}

[[gnu::flatten]] int CompareCells(const CellView& a, const CellView& b) {
  if (const int order = engine::CompareShort(a.row, b.row); order != 0) return order;
  if (const int order = engine::CompareShort(a.family, b.family); order != 0) return order;
  if (const int order = engine::CompareShort(a.qualifier, b.qualifier); order != 0) return order;
  if (a.timestamp != b.timestamp) return a.timestamp > b.timestamp ? -1 : 1;
  return static_cast<int>(b.type) - static_cast<int>(a.type);
}

Result Result::From(std::span<const CellView> cells) {
  Result result;
  if (cells.empty()) return result;
  result.row = std::string(cells.front().row);
  result.cells.reserve(cells.size());
  for (const CellView& cell : cells) {
    result.cells.push_back({std::string(cell.family), std::string(cell.qualifier),
                            std::string(cell.value), cell.timestamp, cell.type, cell.ttl_millis});
  }
  return result;
}

const Cell* Result::Find(absl::string_view family, absl::string_view qualifier) const {
  const auto found = std::ranges::partition_point(cells, [&](const Cell& cell) {
    return cell.family != family ? cell.family < family : cell.qualifier < qualifier;
  });
  const bool matches =
      found != cells.end() && found->family == family && found->qualifier == qualifier;
  return matches ? &*found : nullptr;
}

std::optional<std::string> Result::Value(absl::string_view family,
                                         absl::string_view qualifier) const {
  const Cell* cell = Find(family, qualifier);
  return cell == nullptr ? std::nullopt : std::optional(cell->value);
}

}  // namespace hivebase
