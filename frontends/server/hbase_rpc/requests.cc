#include "frontends/server/hbase_rpc/requests.h"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/base/cell_view.h"
#include "engine/hfile/byte_cursor.h"
#include "engine/hfile/key_value.h"
#include "frontends/server/hbase_rpc/filters.h"
#include "hbase_filter.pb.h"
#include "hivebase/bytes.h"

namespace hivebase::server::rpc {
namespace {

template <typename Message>
const std::string* Attribute(const Message& message, absl::string_view name) {
  const auto found = std::ranges::find_if(
      message.attribute(), [&](const pb::Pair& pair) { return pair.name() == name; });
  return found == message.attribute().end() ? nullptr : &found->value();
}

bool IsTrue(const std::string& attribute) { return !attribute.empty() && attribute[0] != 0; }

int ToInt(uint32_t number) { return static_cast<int>(std::min<uint32_t>(number, kAllVersions)); }

TimeRange ReadTimeRange(const pb::TimeRange& message) {
  return {static_cast<int64_t>(message.from()),
          static_cast<int64_t>(std::min<uint64_t>(message.to(), kLatestTimestamp))};
}

template <typename Message>
absl::Status ReadQuery(const Message& message, Query& query) {
  for (const pb::Column& column : message.column()) {
    std::set<std::string>& qualifiers = query.columns[column.family()];
    if (column.qualifier().empty()) qualifiers.clear();
    qualifiers.insert(column.qualifier().begin(), column.qualifier().end());
  }
  query.time_range = ReadTimeRange(message.time_range());
  for (const pb::FamilyTimeRange& range : message.cf_time_range()) {
    query.family_time_ranges[range.family()] = ReadTimeRange(range.time_range());
  }
  query.max_versions = ToInt(message.max_versions());
  query.family_offset = ToInt(message.store_offset());
  if (message.has_store_limit()) query.family_limit = ToInt(message.store_limit());
  if (message.has_filter()) {
    ASSIGN_OR_RETURN(query.filter, ReadFilter(message.filter()));
  }
  return absl::OkStatus();
}

// The cells borrow from the message or the block.
absl::Status TakeCellsOf(const pb::Mutation& message, absl::string_view& block,
                         std::vector<CellView>& cells) {
  if (message.associated_cell_count() > 0)
    return TakeCells(block, message.associated_cell_count(), cells);
  constexpr std::array kDeleteTypes{CellType::kDelete, CellType::kDeleteColumn,
                                    CellType::kDeleteFamily, CellType::kDeleteFamilyVersion};
  for (const pb::ColumnValue& family : message.column_value()) {
    for (const pb::QualifierValue& column : family.qualifier_value()) {
      if (column.delete_type() >= kDeleteTypes.size()) return MalformedMessage();
      const bool deletes = message.mutate_type() == pb::Mutation::DELETE;
      const uint64_t unset_time = deletes ? kLatestTimestamp : message.timestamp();
      cells.push_back(
          {message.row(), family.family(), column.qualifier(), column.value(),
           static_cast<int64_t>(column.has_timestamp() ? column.timestamp() : unset_time),
           deletes ? kDeleteTypes[column.delete_type()] : CellType::kPut});
    }
  }
  return absl::OkStatus();
}

template <typename Request>
Request WithCells(std::string row, std::vector<Cell> cells, const pb::Mutation& message) {
  Request request(std::move(row));
  request.cells = std::move(cells);
  if constexpr (requires { request.time_range; })
    request.time_range = ReadTimeRange(message.time_range());
  if constexpr (requires { request.ttl_millis; }) {
    if (const std::string* ttl = Attribute(message, "_ttl"))
      request.ttl_millis = FromBytes<int64_t>(*ttl).value_or(kNoCellTtl);
  } else if (request.cells.empty()) {
    // The client has already given each marker the time that it should have.
    request.timestamp = static_cast<int64_t>(message.timestamp());
  }
  return request;
}

}  // namespace

absl::StatusOr<Get> ReadGet(const pb::Get& message) {
  if (message.closest_row_before())
    return absl::UnimplementedError(
        "Hivebase does not support getRowOrBefore; use a reversed scan");
  Get get(message.row());
  RETURN_IF_ERROR(ReadQuery(message, get));
  return get;
}

absl::StatusOr<Scan> ReadScan(const pb::Scan& message) {
  Scan scan;
  RETURN_IF_ERROR(ReadQuery(message, scan));
  // Old clients know no inclusive stop row, and mean one row when the bounds are equal.
  const bool include_stop = message.has_include_stop_row()
                                ? message.include_stop_row()
                                : message.start_row() == message.stop_row();
  scan.WithStartRow(message.start_row(), message.include_start_row())
      .WithStopRow(message.stop_row(), include_stop);
  scan.reversed = message.reversed();
  const std::string* raw = Attribute(message, "_raw_");
  scan.raw = raw != nullptr && IsTrue(*raw);
  if (message.batch_size() > 0) scan.batch = ToInt(message.batch_size());
  return scan;
}

absl::StatusOr<Condition> ReadCondition(const pb::Condition& message) {
  Condition condition{.row = message.row(),
                      .family = message.family(),
                      .qualifier = message.qualifier(),
                      .time_range = ReadTimeRange(message.time_range())};
  if (message.has_filter()) {
    ASSIGN_OR_RETURN(condition.filter, ReadFilter(message.filter()));
    return condition;
  }
  ASSIGN_OR_RETURN(condition.op, ReadCompareOperator(message.compare_type()));
  // Whatever the comparator's class, HBase compares its bytes.
  pb::ComparableArguments comparator;
  RETURN_IF_ERROR(ParseMessage(message.comparator().value(), comparator));
  condition.value = comparator.comparable().text();
  return condition;
}

absl::StatusOr<Mutation> ReadMutation(Call& call, const pb::Mutation& message) {
  std::vector<CellView> views;
  RETURN_IF_ERROR(TakeCellsOf(message, call.request_cells, views));
  auto [row, cells] = Result::From(views);
  if (!message.row().empty()) row = message.row();
  if (Attribute(message, "VISIBILITY") != nullptr)
    return absl::UnimplementedError("Hivebase does not support visibility labels");
  switch (message.mutate_type()) {
    case pb::Mutation::APPEND:
      return WithCells<Append>(std::move(row), std::move(cells), message);
    case pb::Mutation::INCREMENT:
      return WithCells<Increment>(std::move(row), std::move(cells), message);
    case pb::Mutation::PUT:
      return WithCells<Put>(std::move(row), std::move(cells), message);
    case pb::Mutation::DELETE:
      return WithCells<Delete>(std::move(row), std::move(cells), message);
  }
  return MalformedMessage();
}

[[gnu::flatten]] absl::Status TakeCells(absl::string_view& block, int count,
                                        std::vector<CellView>& cells) {
  engine::ByteCursor in(block);
  for (int i = 0; i < count; ++i) {
    const absl::string_view bytes = in.Take(in.BigEndian<uint32_t>());
    if (!in.ok())
      return absl::InvalidArgumentError("the cell block holds fewer cells than the request counts");
    block = in.rest();
    RETURN_IF_ERROR(engine::ParseKeyValue(bytes, cells.emplace_back()));
  }
  return absl::OkStatus();
}

bool TakePlainPut(absl::string_view& block, const pb::Mutation& message,
                  std::vector<CellView>& cells) {
  const size_t first = cells.size();
  if (message.mutate_type() != pb::Mutation::PUT || !message.attribute().empty() ||
      !TakeCellsOf(message, block, cells).ok() || cells.size() == first) {
    return false;
  }
  const absl::string_view row = message.row().empty() ? cells[first].row : message.row();
  for (CellView& cell : std::span(cells).subspan(first)) cell.row = row;
  return true;
}

bool WantsResult(const pb::Mutation& message) {
  const std::string* wanted = Attribute(message, "_rr_");
  return wanted == nullptr || IsTrue(*wanted);
}

void AppendToCellBlock(std::span<const CellView> cells, ReplyBuffer& block) {
  engine::WriteCellBlock(cells, block.Extend(engine::CellBlockSize(cells)));
}

void WriteResult(Call& call, std::span<const CellView> cells, pb::Result& message) {
  message.set_stale(false);
  if (call.uses_cell_blocks) {
    message.set_associated_cell_count(static_cast<int>(cells.size()));
    AppendToCellBlock(cells, call.reply_cells);
    return;
  }
  for (const CellView& cell : cells) {
    pb::Cell& out = *message.add_cell();
    out.set_row(cell.row.data(), cell.row.size());
    out.set_family(cell.family.data(), cell.family.size());
    out.set_qualifier(cell.qualifier.data(), cell.qualifier.size());
    out.set_value(cell.value.data(), cell.value.size());
    out.set_timestamp(cell.timestamp);
    out.set_cell_type(static_cast<int>(cell.type));
  }
}

void WriteResult(Call& call, const Result& result, pb::Result& message) {
  WriteResult(call, ViewsOf(result), message);
}

std::vector<CellView> ViewsOf(const Result& result) {
  std::vector<CellView> views;
  views.reserve(result.cells.size());
  for (const Cell& cell : result.cells) views.push_back(engine::ViewOf(result.row, cell));
  return views;
}

}  // namespace hivebase::server::rpc
