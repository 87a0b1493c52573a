#include "engine/read/table_scanner.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/base/row_keys.h"
#include "engine/base/status_macros.h"
#include "engine/catalog/catalog.h"
#include "engine/engine.h"
#include "engine/read/request_checks.h"
#include "hivebase/bytes.h"
#include "hivebase/errors.h"

namespace hivebase::engine {
namespace {

RowRange RangeOf(const Scan& scan) {
  const std::string& low = scan.reversed ? scan.stop_row : scan.start_row;
  const std::string& high = scan.reversed ? scan.start_row : scan.stop_row;
  const bool include_low = scan.reversed ? scan.include_stop_row : scan.include_start_row;
  const bool include_high = scan.reversed ? scan.include_start_row : scan.include_stop_row;
  return {include_low || low.empty() ? low : KeyAfter(low),
          include_high && !high.empty() ? KeyAfter(high) : high};
}

DataIds IdsOf(const TableSchema& schema) {
  DataIds ids;
  for (const auto& family : schema.data) ids.push_back(family->id);
  return ids;
}

}  // namespace

TableScanner::TableScanner(Engine& engine, TableSchemaPtr schema, Scan scan, const Query* query,
                           NoteHandler note)
    : engine_(engine),
      schema_(std::move(schema)),
      current_schema_(schema_),
      scan_(std::move(scan)),
      query_(query == nullptr ? scan_ : *query),
      note_(std::move(note)),
      snapshot_(engine.store(), IdsOf(*schema_)),
      context_{engine.store(), &snapshot_,    query_, engine.clock().NowMillis(),
               scan_.raw,      scan_.reversed},
      rows_left_(scan_.limit.value_or(0) > 0 ? *scan_.limit : std::numeric_limits<int64_t>::max()) {
}

TableScanner::~TableScanner() = default;

absl::StatusOr<std::unique_ptr<TableScanner>> TableScanner::Open(Engine& engine,
                                                                 TableSchemaPtr schema, Scan scan,
                                                                 NoteHandler note,
                                                                 FamilyLoading loading) {
  RETURN_IF_ERROR(CheckScan(scan));
  std::unique_ptr<TableScanner> scanner(
      new TableScanner(engine, std::move(schema), std::move(scan), nullptr, std::move(note)));
  RETURN_IF_ERROR(scanner->Start(RangeOf(scanner->scan_), loading));
  return scanner;
}

absl::StatusOr<std::unique_ptr<TableScanner>> TableScanner::OpenRow(
    Engine& engine, TableSchemaPtr schema, absl::string_view row, const Query& query,
    NoteHandler note, FamilyLoading loading) {
  RETURN_IF_ERROR(CheckRowKey(row));
  RETURN_IF_ERROR(CheckQuery(query));
  std::unique_ptr<TableScanner> scanner(
      new TableScanner(engine, std::move(schema), {}, &query, std::move(note)));
  RETURN_IF_ERROR(scanner->Start(RowRange::Of(row), loading));
  return scanner;
}

absl::Status TableScanner::Start(RowRange range, FamilyLoading loading) {
  range_ = std::move(range);
  RETURN_IF_ERROR(OpenFamilies(loading));
  is_simple_ = families_.size() == 1 && scan_.batch.value_or(0) <= 0;
  finished_ = !OpenNextRegion();
  if (filter_) ExplainFilter();
  return absl::OkStatus();
}

absl::Status TableScanner::OpenFamilies(FamilyLoading loading) {
  const auto add = [&](size_t index, Qualifiers qualifiers) {
    const FamilyDescriptor& family = schema_->descriptor.families[index];
    families_.push_back(std::make_unique<FamilyScanner>(context_, family, schema_->data[index]->id,
                                                        std::move(qualifiers)));
    const bool essential = !query_.filter || loading == FamilyLoading::kAll ||
                           query_.filter->prototype().IsFamilyEssential(family.name);
    (essential ? essential_ : on_demand_).push_back(families_.back().get());
  };
  for (const auto& [family, qualifiers] : query_.columns) {
    ASSIGN_OR_RETURN(const size_t index, schema_->FindFamily(family));
    add(index, Borrow(qualifiers));
  }
  if (query_.columns.empty()) {
    for (size_t index = 0; index < schema_->data.size(); ++index) add(index, {});
  }
  if (scan_.reversed && !on_demand_.empty()) {
    return MakeError(Exception::kDoNotRetryIO,
                     absl::StrCat("Reverse scan with loading CFs on demand is not supported; the "
                                  "filter does not need family ",
                                  ToStringBinary(on_demand_.front()->family().name),
                                  ", so leave that out or scan forwards"));
  }
  return absl::OkStatus();
}

[[gnu::noinline]] absl::Status TableScanner::CheckStillReadable() {
  ASSIGN_OR_RETURN(current_schema_, engine_.catalog().FindEnabled(schema_->name()));
  for (const auto& scanner : families_) {
    const std::string& family = scanner->family().name;
    ASSIGN_OR_RETURN(const size_t index, current_schema_->FindFamily(family));
    if (current_schema_->data[index] != schema_->data[*schema_->FindFamily(family)]) {
      return MakeError(Exception::kDoNotRetryIO,
                       absl::StrCat(schema_->name(), " was emptied or replaced during the scan"));
    }
  }
  return absl::OkStatus();
}

// Regions matter only to a filter, which starts afresh in each.
bool TableScanner::OpenNextRegion() {
  if (!query_.filter) {
    if (regions_opened_++ > 0) return false;
    for (const auto& family : families_) family->rows().Open(range_);
    return true;
  }
  const std::vector<RegionInfo>& regions = schema_->regions;
  while (regions_opened_ < regions.size()) {
    const size_t index = regions_opened_++;
    const RegionInfo& region = regions[scan_.reversed ? regions.size() - 1 - index : index];
    const RowRange range = range_.Intersect({region.start_key, region.end_key});
    if (range.empty()) continue;
    filter_ = query_.filter->prototype().Start(scan_.reversed);
    region_gave_rows_ = false;
    for (const auto& family : families_) family->rows().Open(range);
    return true;
  }
  return false;
}

[[gnu::noinline]] bool TableScanner::RegionEndsScan() {
  for (const auto& family : families_) status_.Update(family->status());
  // A region server tells the client to stop only if its filter is done and it has nothing to send.
  return !status_.ok() || (IsFilterDone() && !region_gave_rows_) || !OpenNextRegion();
}

bool TableScanner::FindRow() {
  if (at_row_.size() == 1 && essential_.size() == 1 && at_row_.front()->rows().valid()) return true;
  at_row_.clear();
  for (FamilyScanner* family : essential_) {
    if (!family->rows().valid()) {
      status_.Update(family->status());
      continue;
    }
    const int order =
        at_row_.empty() ? 0 : family->rows().row().compare(at_row_.front()->rows().row());
    if (scan_.reversed ? order < 0 : order > 0) continue;
    if (order != 0) at_row_.clear();
    at_row_.push_back(family);
  }
  return !at_row_.empty() && status_.ok();
}

// Flattened, as a plain row takes less time than the calls would.
[[gnu::flatten]] const RowView* TableScanner::Next() {
  // Most rows are plain, of one family, and shaped like the last. Little is left to do for them.
  if (!heads_lent_ || !is_simple_ || rows_left_ == 0 ||
      current_schema_->retired.load(std::memory_order_relaxed)) [[unlikely]]
    return NextOfAnyKind();
  FamilyScanner& family = *families_.front();
  family.rows().Next();
  const auto* const cells = family.rows().valid() ? family.ReadPlain() : nullptr;
  if (cells == nullptr || family.shapes_seen() != layout_shapes_) [[unlikely]] {
    heads_lent_ = false;
    return NextOfAnyKind();
  }
  ++rows_scanned_;
  --rows_left_;
  return &view_;
}

[[gnu::noinline, gnu::flatten]] const RowView* TableScanner::NextOfAnyKind() {
  if (unread_.empty()) {
    if (!ReadNextRow()) {
      finished_ = true;
      heads_lent_ = false;
      return nullptr;
    }
    --rows_left_;
    if (scan_.batch.value_or(0) <= 0) return &view_;
    unread_ = view_.cells;
  }
  const size_t count = std::min<size_t>(*scan_.batch, unread_.size());
  view_ = {.cells = unread_.first(count), .partial = count < unread_.size()};
  unread_ = unread_.subspan(count);
  return &view_;
}

bool TableScanner::ReadNextRow() {
  if (finished_ || rows_left_ == 0) return false;
  if (current_schema_->retired.load(std::memory_order_relaxed)) [[unlikely]]
    status_ = CheckStillReadable();
  while (status_.ok()) {
    if (std::exchange(heads_lent_, false)) {
      for (FamilyScanner* family : at_row_) family->rows().Next();
    }
    if (!FindRow() || IsFilterDone()) {
      if (RegionEndsScan()) return false;
      continue;
    }
    if (!TryPlainRow()) ReadRowWithRules();
    ++rows_scanned_;
    if (!view_.cells.empty() && status_.ok()) return region_gave_rows_ = true;
    ++rows_filtered_;
  }
  return false;
}

bool TableScanner::TryPlainRow() {
  uint64_t shapes = 0;
  if (at_row_.size() == 1) {
    const auto* const cells = at_row_.front()->ReadPlain();
    if (cells == nullptr) return false;
    shapes = at_row_.front()->shapes_seen();
    view_.cells = *cells;
  } else {
    buffer_.cells.clear();
    for (FamilyScanner* family : at_row_) {
      const auto* const cells = family->ReadPlain();
      if (cells == nullptr) return false;
      shapes += family->shapes_seen();
      buffer_.cells.insert(buffer_.cells.end(), cells->begin(), cells->end());
    }
    view_.cells = buffer_.cells;
  }
  if (shapes != layout_shapes_ || (families_.size() > 1 && at_row_ != layout_families_)) {
    ++layouts_;
    layout_shapes_ = shapes;
    if (families_.size() > 1) layout_families_ = at_row_;
  }
  view_.layout = layouts_;
  return heads_lent_ = true;
}

[[gnu::noinline]] void TableScanner::ReadRowWithRules() {
  buffer_.Clear();
  const absl::string_view row = buffer_.arena.Copy(at_row_.front()->rows().row());
  if (filter_ && filter_->FilterRowKey(row)) {
    PassOverRow(row);
  } else {
    for (FamilyScanner* family : at_row_) family->ReadRow(row, filter_.get(), buffer_);
    if (filter_ && FilterRow(row)) buffer_.cells.clear();
  }
  if (filter_) {
    status_.Update(filter_->status());
    if (std::has_single_bit(++filtered_rows_)) ExplainFilter();  // Ever more rarely.
    filter_->Reset();
    if (buffer_.cells.empty()) SkipUselessRows(row);
  }
  for (const auto& family : families_) status_.Update(family->status());
  if (note_) ExplainSurplus();
  view_ = {.cells = buffer_.cells};
}

// Going forwards, HBase shows the filter the cells even of a row that it dropped by its key.
void TableScanner::PassOverRow(absl::string_view row) {
  const bool show = !scan_.reversed && filter_->MustSeeDroppedRows() && !IsFilterDone();
  for (FamilyScanner* family : at_row_) {
    show ? family->ReadRow(row, filter_.get(), buffer_) : family->rows().Next();
  }
  buffer_.cells.clear();
}

void TableScanner::SkipUselessRows(absl::string_view row) {
  const std::optional<absl::string_view> next = filter_->NextUsefulRow(row);
  if (next == row) return;
  for (FamilyScanner* family : essential_)
    next ? family->rows().Seek(*next) : family->rows().Close();
}

bool TableScanner::FilterRow(absl::string_view row) {
  std::vector<CellView>& cells = buffer_.cells;
  const bool was_empty = cells.empty();
  if (filter_->HasFilterRow()) {
    filter_->FilterRowCells(cells);
    if (!cells.empty() && filter_->FilterRow()) return true;
  }
  if (was_empty || (!filter_->HasFilterRow() && filter_->FilterRow())) return true;
  for (FamilyScanner* family : on_demand_) {
    family->rows().Seek(row);
    if (family->rows().valid() && family->rows().row() == row)
      family->ReadRow(row, filter_.get(), buffer_);
  }
  if (!on_demand_.empty()) std::ranges::stable_sort(cells, {}, &CellView::family);
  return false;
}

void TableScanner::ExplainFilter() {
  if (!note_ || explained_filter_) return;
  const absl::string_view surprise = filter_->Surprise();
  explained_filter_ = !surprise.empty();
  if (explained_filter_) note_(surprise);
}

void TableScanner::ExplainSurplus() {
  for (const auto& scanner : families_) {
    if (!scanner->returned_surplus() || buffer_.cells.empty()) continue;
    const FamilyDescriptor& family = scanner->family();
    std::exchange(note_, nullptr)(absl::StrCat(
        "row ", ToStringBinary(buffer_.cells.front().row), " shows a version beyond VERSIONS => ",
        family.max_versions, " of family ", ToStringBinary(family.name),
        ". A cluster drops those whenever it flushes or compacts; raise VERSIONS to rely on them"));
    return;
  }
}

}  // namespace hivebase::engine
