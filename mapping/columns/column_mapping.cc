#include "hivebase/column_mapping.h"

#include <algorithm>
#include <set>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "absl/status/status.h"
#include "engine/base/cell_view.h"
#include "engine/base/status_macros.h"
#include "mapping/columns/mapping_plan.h"
#include "mapping/columns/row_decoder.h"
#include "mapping/columns/row_encoder.h"

namespace hivebase {

ColumnMapping::ColumnMapping(std::shared_ptr<const hive::MappingPlan> plan)
    : plan_(std::move(plan)) {}

absl::StatusOr<ColumnMapping> ColumnMapping::Parse(std::vector<Field> columns,
                                                   absl::string_view mapping,
                                                   const Properties& properties) {
  ASSIGN_OR_RETURN(auto plan, hive::MappingPlan::Make(std::move(columns), mapping, properties));
  return ColumnMapping(std::move(plan));
}

const std::vector<Field>& ColumnMapping::columns() const { return plan_->columns; }

const std::vector<MappingEntry>& ColumnMapping::entries() const { return plan_->entries; }

size_t ColumnMapping::key_column() const { return plan_->key_column; }

std::vector<std::string> ColumnMapping::Families() const {
  std::set<std::string> families;
  for (const MappingEntry& entry : entries()) {
    if (entry.kind == MappingEntry::Kind::kCell || entry.is_map()) families.insert(entry.family);
  }
  return {families.begin(), families.end()};
}

absl::StatusOr<Put> ColumnMapping::Encode(const Row& row) const {
  const hive::BorrowedEncoder encoder(*plan_);
  RETURN_IF_ERROR(encoder->Encode(row));
  Result encoded = Result::From(encoder->cells());
  Put put(std::move(encoded.row));
  put.cells = std::move(encoded.cells);
  return put;
}

absl::StatusOr<std::string> ColumnMapping::EncodeKey(const Value& key) const {
  if (key.is_null()) return absl::InvalidArgumentError("HBase row key cannot be NULL");
  RETURN_IF_ERROR(hive::CheckValue(columns()[key_column()], key));
  const hive::ValueCodec& codec = plan_->codecs[key_column()];
  if (!codec.supported()) return plan_->NoBinaryStorage(key_column(), codec);
  std::string bytes;
  codec.Encode(key, bytes);
  return bytes;
}

absl::StatusOr<Row> ColumnMapping::Decode(const Result& result) const {
  if (result.empty()) return absl::InvalidArgumentError("A Result with no cells is no row");
  absl::InlinedVector<CellView, 16> cells;
  for (const Cell& cell : result.cells) {
    cells.push_back(engine::ViewOf(result.row, cell));
  }
  // A Put's cells, for one, may come in any order.
  const auto before = [](const CellView& a, const CellView& b) { return CompareCells(a, b) < 0; };
  if (!std::ranges::is_sorted(cells, before)) std::ranges::stable_sort(cells, before);
  return hive::DecodeRow(*plan_, cells, nullptr);
}

}  // namespace hivebase
