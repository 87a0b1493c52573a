#include "mapping/columns/row_decoder.h"

#include <algorithm>
#include <numeric>
#include <string>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/status_macros.h"
#include "mapping/columns/mapping_syntax.h"
#include "mapping/types/datetime.h"
#include "mapping/types/maps.h"

namespace hivebase::hive {
namespace {

// A wrong storage that still decodes shows in the first rows, if it shows at all.
constexpr int kInspectedRows = 32;

int CompareToEntry(const CellView& cell, const MappingEntry& entry) {
  const int order = cell.family.compare(entry.family);
  return order != 0 ? order : cell.qualifier.compare(entry.qualifier);
}

// Moves `place` on to the entry's cell, or to where it would be. Returns whether it is there.
bool AdvanceTo(std::span<const CellView> cells, const MappingEntry& entry, size_t& place) {
  for (; place < cells.size(); ++place) {
    if (const int order = CompareToEntry(cells[place], entry); order >= 0) return order == 0;
  }
  return false;
}

// The cells from the entry's own on, or from where it would be.
std::span<const CellView> CellsFrom(std::span<const CellView> cells, const MappingEntry& entry) {
  const auto first = std::ranges::partition_point(
      cells, [&](const CellView& cell) { return CompareToEntry(cell, entry) < 0; });
  return {first, cells.end()};
}

// Makes values of one row, and explains those that differ from what its bytes hold.
class RowReader {
 public:
  RowReader(const MappingPlan& plan, std::span<const CellView> cells, ColumnNotes* notes)
      : plan_(plan), cells_(cells), notes_(notes) {}

  // For a column that is not one cell.
  absl::StatusOr<Value> Read(size_t column) const {
    const MappingEntry& entry = plan_.entries[column];
    switch (entry.kind) {
      case MappingEntry::Kind::kKey:
        return ReadBytes(column, cells_[0].row, cells_[0]);
      case MappingEntry::Kind::kTimestamp:
        return ReadTimestamp(plan_.columns[column].type);
      default:
        return ReadMap(column);
    }
  }

  [[gnu::cold]] void Explain(size_t column, absl::string_view bytes, const CellView& cell) const {
    if (notes_ == nullptr || !notes_->Claim(column)) return;
    const MappingEntry& entry = plan_.entries[column];
    const ValueCodec& codec = plan_.codecs[column];
    bool lost = false;
    const Value value = codec.Decode(bytes, lost);
    const std::string source =
        entry.kind == MappingEntry::Kind::kKey
            ? "the key is "
            : absl::StrCat("cell ", QuoteBytes(absl::StrCat(cell.family, ":", cell.qualifier)),
                           " holds ");
    const absl::string_view suffix = !entry.is_map()           ? "#"
                                     : entry.binary_qualifiers ? "#b:"
                                                               : "#s:";
    notes_->Note(absl::StrCat("column ", plan_.columns[column].name, " reads ",
                              value.is_null() ? "NULL" : QuoteBytes(ToString(value, codec.type())),
                              " in row ", QuoteBytes(cell.row), ", where ", source,
                              QuoteBytes(bytes), ": ",
                              ExplainCell(bytes, codec, BareEntry(entry), suffix)));
  }

  Value ReadBytes(size_t column, absl::string_view bytes, const CellView& cell) const {
    bool lost = false;
    Value value = plan_.codecs[column].Decode(bytes, lost);
    if (lost) Explain(column, bytes, cell);
    return value;
  }

 private:
  Value ReadTimestamp(const Type& type) const {
    const int64_t newest = std::ranges::max(cells_, {}, &CellView::timestamp).timestamp;
    return type.kind() == TypeKind::kBigInt ? Value(newest) : Value(TimestampFromMillis(newest));
  }

  Value ReadQualifier(size_t column, const CellView& cell) const {
    const ValueCodec& codec = *plan_.qualifier_codecs[column];
    const size_t hidden = plan_.hides_prefixes ? plan_.entries[column].qualifier.size() : 0;
    bool lost = false;
    Value key = codec.DecodeLiterally(cell.qualifier.substr(hidden), lost);
    if (lost && notes_ != nullptr && notes_->Claim(column)) {
      notes_->Note(absl::StrCat(
          "map ", plan_.columns[column].name, " has the key ", ToString(key, codec.type()),
          " in row ", QuoteBytes(cell.row), ", where qualifier ", QuoteBytes(cell.qualifier),
          " is no ", codec.binary() ? "binary " : "text ", TypeName(codec.type()),
          "; declare the keys STRING, or give their storage first in a suffix such as #b:s"));
    }
    return key;
  }

  absl::StatusOr<Value> ReadMap(size_t column) const {
    const MappingEntry& entry = plan_.entries[column];
    Value::Map entries;
    const CellView* previous = nullptr;
    for (const CellView& cell : CellsFrom(cells_, entry)) {
      if (cell.family != entry.family || !absl::StartsWith(cell.qualifier, entry.qualifier)) break;
      const bool older_version = previous != nullptr && previous->qualifier == cell.qualifier;
      previous = &cell;
      if (older_version || cell.value.empty()) continue;
      for (const ValueCodec* codec : {&*plan_.qualifier_codecs[column], &plan_.codecs[column]}) {
        if (!codec->supported()) return plan_.NoBinaryStorage(column, *codec);
      }
      Value key = ReadQualifier(column, cell);
      entries.emplace_back(std::move(key), ReadBytes(column, cell.value, cell));
    }
    return MakeMapValue(std::move(entries), plan_.columns[column].type.key(),
                        RepeatedKey::kLastWins);
  }

  const MappingPlan& plan_;
  std::span<const CellView> cells_;
  ColumnNotes* notes_;
};

}  // namespace

absl::StatusOr<Row> DecodeRow(const MappingPlan& plan, std::span<const CellView> cells,
                              ColumnNotes* notes) {
  RETURN_IF_ERROR(plan.read_error);
  const RowReader reader(plan, cells, notes);
  Row row(plan.columns.size());
  size_t place = 0;
  for (const size_t column : plan.cell_order) {
    if (AdvanceTo(cells, plan.entries[column], place))
      row[column] = reader.ReadBytes(column, cells[place].value, cells[place]);
  }
  for (size_t column = 0; column < row.size(); ++column) {
    if (plan.entries[column].kind == MappingEntry::Kind::kCell) continue;
    ASSIGN_OR_RETURN(row[column], reader.Read(column));
  }
  return row;
}

RowDecoder::RowDecoder(std::shared_ptr<const MappingPlan> plan, std::span<const size_t> wanted,
                       std::shared_ptr<ColumnNotes> notes)
    : plan_(std::move(plan)), notes_(std::move(notes)), rows_to_inspect_(kInspectedRows) {
  const size_t key_rank = plan_->cell_order.size();
  std::vector<size_t> rank(plan_->columns.size(), key_rank + 1);
  for (size_t i = 0; i < key_rank; ++i) rank[plan_->cell_order[i]] = i;
  for (const size_t column : wanted) {
    if (plan_->entries[column].kind == MappingEntry::Kind::kKey) rank[column] = key_rank;
  }
  outputs_.resize(wanted.size());
  std::iota(outputs_.begin(), outputs_.end(), 0);
  std::ranges::sort(outputs_, {}, [&](size_t output) { return rank[wanted[output]]; });
  types_.reserve(wanted.size());
  for (const size_t output : outputs_) {
    const size_t column = wanted[output];
    types_.push_back(plan_->columns[column].type);
    if (rank[column] < key_rank) {
      cell_slots_.push_back({&plan_->codecs[column], column});
    } else {
      (rank[column] == key_rank ? key_columns_ : other_columns_).push_back(column);
    }
  }
}

Batch RowDecoder::FinishBatch(BatchBuilder built) const {
  Batch batch = std::move(built).Finish();
  std::vector<ColumnPtr> columns(outputs_.size());
  for (size_t i = 0; i < columns.size(); ++i) columns[outputs_[i]] = std::move(batch.columns[i]);
  batch.columns = std::move(columns);
  return batch;
}

absl::Status RowDecoder::Decode(const RowView& row, BatchBuilder& out) {
  const std::span<const CellView> cells = row.cells;
  if (row.layout != layout_ || layout_ == 0) [[unlikely]] {
    RETURN_IF_ERROR(plan_->read_error);
    Locate(cells);
    layout_ = row.layout;
  }
  size_t bytes = cells[0].row.size() + DecodeCells(cells.data(), out.columns().data());
  ColumnBuilder* next = out.columns().data() + cell_slots_.size();
  for (const size_t column : key_columns_) {
    if (!plan_->codecs[column].DecodeInto(cells[0].row, *next++)) [[unlikely]]
      RowReader(*plan_, cells, notes_.get()).Explain(column, cells[0].row, cells[0]);
  }
  if (!other_columns_.empty()) {
    RETURN_IF_ERROR(DecodeOthers(cells, next));
    for (const CellView& cell : cells) bytes += sizeof(Value) + cell.value.size();
  }
  if (rows_to_inspect_ > 0) [[unlikely]]
    Inspect(cells);
  out.EndRow(bytes);
  return absl::OkStatus();
}

// A function of its own, and with little in it, so that its loop has the registers it needs.
[[gnu::noinline]] size_t RowDecoder::DecodeCells(const CellView* cells, ColumnBuilder* out) {
  size_t bytes = 0;
  for (const CellSlot& slot : cell_slots_) {
    if (slot.place == kMissing) {
      out->AppendNull();
    } else {
      const absl::string_view value = cells[slot.place].value;
      bytes += value.size();
      if (!slot.codec->TryShortcut(value, *out)) [[unlikely]]
        DecodeUnusualCell(slot, cells[slot.place], *out);
    }
    ++out;
  }
  return bytes;
}

[[gnu::noinline]] void RowDecoder::DecodeUnusualCell(const CellSlot& slot, const CellView& cell,
                                                     ColumnBuilder& out) const {
  if (!slot.codec->DecodeSlowly(cell.value, out))
    RowReader(*plan_, {}, notes_.get()).Explain(slot.column, cell.value, cell);
}

void RowDecoder::Locate(std::span<const CellView> cells) {
  size_t place = 0;
  for (CellSlot& slot : cell_slots_) {
    slot.place = AdvanceTo(cells, plan_->entries[slot.column], place) ? place : kMissing;
  }
}

absl::Status RowDecoder::DecodeOthers(std::span<const CellView> cells, ColumnBuilder* out) {
  const RowReader reader(*plan_, cells, notes_.get());
  for (const size_t column : other_columns_) {
    ASSIGN_OR_RETURN(const Value value, reader.Read(column));
    out++->Append(value);
  }
  return absl::OkStatus();
}

void RowDecoder::Inspect(std::span<const CellView> cells) {
  --rows_to_inspect_;
  if (notes_ == nullptr) return;
  const auto inspect = [&](size_t column, absl::string_view bytes, const CellView& cell) {
    if (!LooksMisread(bytes, plan_->codecs[column])) return;
    RowReader(*plan_, cells, notes_.get()).Explain(column, bytes, cell);
  };
  for (const size_t column : key_columns_) inspect(column, cells[0].row, cells[0]);
  for (const CellSlot& slot : cell_slots_) {
    if (slot.place != kMissing) inspect(slot.column, cells[slot.place].value, cells[slot.place]);
  }
}

}  // namespace hivebase::hive
