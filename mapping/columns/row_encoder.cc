#include "mapping/columns/row_encoder.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/base/status_macros.h"
#include "engine/text/utf8.h"
#include "hivebase/errors.h"
#include "mapping/codecs/batch_builder.h"
#include "mapping/codecs/diagnosis.h"
#include "mapping/types/datetime.h"
#include "mapping/types/decimal.h"
#include "mapping/types/numbers.h"

namespace hivebase::hive {
namespace {

constexpr size_t kMaxRowKeySize = 32767;

absl::Status BadRowKey(const Field& column, bool is_null, size_t size) {
  if (is_null) {
    return MakeError(Exception::kIO,
                     absl::StrCat("HBase row key cannot be NULL; column ", column.name,
                                  " is NULL, or did not convert to ", TypeName(column.type),
                                  ". Leave such rows out with WHERE, or use coalesce"));
  }
  return MakeError(Exception::kIllegalArgument,
                   size == 0 ? absl::StrCat("Row length is 0; column ", column.name, " is empty")
                             : absl::StrCat("Row length ", size, " is > ", kMaxRowKeySize,
                                            "; column ", column.name, " is too long for a key"));
}

// SQL casts a value before it gets here. A caller of the library may not have.
bool IsInRange(const Value& value, const Type& type) {
  if (value.is_null()) return true;
  if (type.IsIntegral()) return WrapInteger(value.AsInt64(), type.kind()) == value.AsInt64();
  switch (type.kind()) {
    case TypeKind::kBoolean:
      return value.AsInt64() == 0 || value.AsInt64() == 1;
    case TypeKind::kDecimal:
      return DigitCount(value.AsInt128()) <= type.precision();
    case TypeKind::kChar:
    case TypeKind::kVarchar:
      return CodePointCount(value.AsString()) <= static_cast<size_t>(type.length());
    default:
      return true;
  }
}

absl::Status CheckRow(const MappingPlan& plan, const Row& row) {
  if (row.size() != plan.columns.size()) {
    return absl::InvalidArgumentError(absl::StrCat("The mapping has ", plan.columns.size(),
                                                   " columns, but the row has ", row.size()));
  }
  for (size_t i = 0; i < row.size(); ++i) RETURN_IF_ERROR(CheckValue(plan.columns[i], row[i]));
  return absl::OkStatus();
}

}  // namespace

RowEncoder::RowEncoder(const MappingPlan& plan) : plan_(plan), encoded_(plan.columns.size()) {
  for (size_t column = 0; column < plan.columns.size(); ++column) {
    const MappingEntry& entry = plan.entries[column];
    if (entry.is_map()) {
      has_maps_ = true;
    } else if (entry.kind == MappingEntry::Kind::kCell || column == plan.key_column) {
      if (!plan.codecs[column].supported()) unwritable_.push_back(column);
    } else if (column != plan.timestamp_column || plan.implicit_key) {
      unwritable_.push_back(column);
    }
  }
}

absl::Status RowEncoder::Encode(const Batch& batch, size_t first, size_t count) {
  cell_count_ = 0;
  keys_.clear();
  sources_.clear();
  map_bytes_.clear();
  const auto encode = [&](size_t column) {
    EncodedColumn& out = encoded_[column];
    out.values.resize(count);
    const ValueCodec& codec = plan_.codecs[column];
    if (codec.supported()) codec.Encode(*batch.columns[column], first, count, out);
    return out.values.data();
  };
  encode(plan_.key_column);
  for (const size_t column : plan_.cell_order) {
    const MappingEntry& entry = plan_.entries[column];
    // The engine sees at a glance that the very same bytes are the same family.
    const bool repeats = !sources_.empty() && sources_.back().family == entry.family;
    sources_.push_back({repeats ? sources_.back().family : entry.family, entry.qualifier,
                        encode(column), batch.columns[column]->nulls().data() + first});
  }
  Reserve(count * sources_.size());
  for (size_t index = 0; index < count; ++index) {
    const size_t row_start = cell_count_;
    if (absl::Status status = EncodeRow(batch, first + index, index); !status.ok()) {
      cell_count_ = row_start;
      return status;
    }
  }
  return absl::OkStatus();
}

absl::Status RowEncoder::Encode(const Row& row) {
  RETURN_IF_ERROR(CheckRow(plan_, row));
  if (lone_values_.empty()) {
    for (const Field& column : plan_.columns)
      lone_values_.push_back(std::make_shared<Column>(column.type));
    lone_row_ = {{lone_values_.begin(), lone_values_.end()}, 1};
  }
  for (size_t i = 0; i < row.size(); ++i) {
    lone_values_[i]->Clear();
    lone_values_[i]->Append(row[i]);
  }
  return Encode(lone_row_, 0, 1);
}

absl::Status RowEncoder::EncodeRow(const Batch& batch, size_t row, size_t index) {
  if (!unwritable_.empty()) RETURN_IF_ERROR(CheckUnwritable(batch, row));
  CellView cell;
  cell.row = encoded_[plan_.key_column].values[index];
  const bool null_key = batch.columns[plan_.key_column]->IsNull(row);
  if (null_key || cell.row.empty() || cell.row.size() > kMaxRowKeySize) {
    return BadRowKey(plan_.columns[plan_.key_column], null_key, cell.row.size());
  }
  if (plan_.put_timestamp) {
    cell.timestamp = *plan_.put_timestamp;
  } else if (plan_.timestamp_column) {
    ASSIGN_OR_RETURN(cell.timestamp, TimestampOf(batch, row));
  }
  const size_t row_start = cell_count_;
  if (has_maps_) {
    RETURN_IF_ERROR(AddWithMaps(batch, row, index, cell));
  } else {
    CellView* next = cells_.data() + row_start;
    for (const CellSource& source : sources_) {
      if (source.nulls[index] != 0) continue;
      *next++ = {cell.row, source.family, source.qualifier, source.values[index], cell.timestamp};
    }
    cell_count_ = static_cast<size_t>(next - cells_.data());
  }
  if (cell_count_ == row_start) {
    return MakeError(
        Exception::kIllegalArgument,
        absl::StrCat("No columns to insert; every column of row ", QuoteBytes(cell.row),
                     " but its key is NULL, and HBase has no row without a cell"));
  }
  keys_.push_back(cell.row);
  return absl::OkStatus();
}

absl::Status RowEncoder::CheckUnwritable(const Batch& batch, size_t row) const {
  for (const size_t column : unwritable_) {
    if (batch.columns[column]->IsNull(row)) continue;
    const MappingEntry& entry = plan_.entries[column];
    if (entry.kind == MappingEntry::Kind::kCell || column == plan_.key_column) {
      return plan_.NoBinaryStorage(column, plan_.codecs[column]);
    }
    return absl::InvalidArgumentError(absl::StrCat(
        "SerDeException: Hive cannot insert column ", plan_.columns[column].name, ": ",
        column == plan_.timestamp_column
            ? "it misplaces :timestamp when the key is implicit; start the mapping with :key"
            : absl::StrCat(QuoteBytes(entry.text), " is mapped twice; insert NULL for this one")));
  }
  return absl::OkStatus();
}

absl::StatusOr<int64_t> RowEncoder::TimestampOf(const Batch& batch, size_t row) const {
  const Column& column = *batch.columns[*plan_.timestamp_column];
  if (column.IsNull(row)) {
    return absl::InvalidArgumentError(
        absl::StrCat("SerDeException: column ", plan_.columns[*plan_.timestamp_column].name,
                     " is mapped to :timestamp and cannot be NULL; a time before 1970, such as -1, "
                     "means now"));
  }
  const int64_t millis = column.type().kind() == TypeKind::kBigInt
                             ? column.Int64At(row)
                             : TimestampToMillis(column.Int128At(row));
  return millis < 0 ? kLatestTimestamp : millis;
}

// A map may name the same cell as another column, so cells are added by position and then sorted.
absl::Status RowEncoder::AddWithMaps(const Batch& batch, size_t row, size_t index, CellView cell) {
  const size_t row_start = cell_count_;
  for (size_t column = 0; column < plan_.columns.size(); ++column) {
    if (batch.columns[column]->IsNull(row)) continue;
    const MappingEntry& entry = plan_.entries[column];
    cell.family = entry.family;
    if (entry.is_map()) {
      RETURN_IF_ERROR(AddMap(column, batch.columns[column]->NestedAt(row).AsMap(), cell));
    } else if (entry.kind == MappingEntry::Kind::kCell) {
      cell.qualifier = entry.qualifier;
      cell.value = encoded_[column].values[index];
      Reserve(1);
      cells_[cell_count_++] = cell;
    }
  }
  std::ranges::stable_sort(std::span(cells_).subspan(row_start, cell_count_ - row_start), {},
                           [](const CellView& c) { return std::tie(c.family, c.qualifier); });
  return absl::OkStatus();
}

absl::Status RowEncoder::AddMap(size_t column, const Value::Map& entries, CellView cell) {
  Reserve(entries.size());
  const auto encode = [&](const Value& value, const ValueCodec& codec,
                          absl::string_view& bytes) -> absl::Status {
    if (value.is_null()) {
      return absl::InvalidArgumentError(absl::StrCat(
          "SerDeException: map ", plan_.columns[column].name, " has a NULL key or value in row ",
          QuoteBytes(cell.row), ", which Hive cannot write to a family; use coalesce"));
    }
    if (!codec.supported()) return plan_.NoBinaryStorage(column, codec);
    codec.Encode(value, map_bytes_.emplace_back());
    bytes = map_bytes_.back();
    return absl::OkStatus();
  };
  for (const auto& [key, value] : entries) {
    RETURN_IF_ERROR(encode(key, *plan_.qualifier_codecs[column], cell.qualifier));
    RETURN_IF_ERROR(encode(value, plan_.codecs[column], cell.value));
    cells_[cell_count_++] = cell;
  }
  return absl::OkStatus();
}

void RowEncoder::Reserve(size_t more_cells) {
  if (cells_.size() < cell_count_ + more_cells) cells_.resize(cell_count_ + more_cells);
}

BorrowedEncoder::BorrowedEncoder(const MappingPlan& plan) : plan_(plan) {
  SwapWithSpare();
  if (!encoder_) encoder_ = std::make_shared<RowEncoder>(plan);
}

BorrowedEncoder::~BorrowedEncoder() { SwapWithSpare(); }

void BorrowedEncoder::SwapWithSpare() {
  const std::lock_guard lock(plan_.spare_encoder_mutex);
  encoder_.swap(plan_.spare_encoder);
}

absl::Status CheckBatch(const MappingPlan& plan, const Batch& batch) {
  if (batch.columns.size() != plan.columns.size()) {
    return absl::InvalidArgumentError(absl::StrCat("The mapping has ", plan.columns.size(),
                                                   " columns, but the batch has ",
                                                   batch.columns.size()));
  }
  for (size_t i = 0; i < plan.columns.size(); ++i) {
    const ColumnPtr& column = batch.columns[i];
    if (column == nullptr || column->type() != plan.columns[i].type ||
        column->size() != batch.rows) {
      return absl::InvalidArgumentError(
          absl::StrCat("Column ", plan.columns[i].name, " of the batch must hold ", batch.rows,
                       " values of type ", plan.columns[i].type.ToString()));
    }
  }
  return absl::OkStatus();
}

absl::Status CheckValue(const Field& column, const Value& value) {
  if (value.Fits(column.type) && IsInRange(value, column.type)) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(
      "The value for column ", column.name, " does not fit its type, ", column.type.ToString()));
}

absl::Status MakeBatch(const MappingPlan& plan, std::span<const Row> rows, Batch& batch) {
  absl::Status status;
  batch = {};
  while (batch.rows < rows.size() && (status = CheckRow(plan, rows[batch.rows])).ok()) ++batch.rows;
  for (size_t i = 0; i < plan.columns.size(); ++i) {
    ColumnBuilder column(plan.columns[i].type, batch.rows);
    for (const Row& row : rows.first(batch.rows)) column.Append(row[i]);
    batch.columns.push_back(std::move(column).Finish());
  }
  return status;
}

}  // namespace hivebase::hive
