#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/base/cell_view.h"
#include "engine/base/status_macros.h"
#include "frontends/shell/commands/arguments.h"
#include "frontends/shell/commands/cell_printer.h"
#include "frontends/shell/commands/data.h"
#include "frontends/shell/commands/layout.h"
#include "frontends/shell/commands/read_options.h"
#include "frontends/shell/commands/regions.h"
#include "frontends/shell/java/classes.h"
#include "frontends/shell/java/library.h"
#include "frontends/shell/ruby/strings.h"
#include "frontends/shell/syntax/errors.h"
#include "hivebase/bytes.h"
#include "hivebase/errors.h"

namespace hivebase::shell {
namespace {

constexpr absl::string_view kMetaTable = "hbase:meta";

// Of the real shell's metrics, this is the one that does not describe a cluster.
void PrintMetrics(Runtime& runtime, const Hash& options, int64_t result_bytes) {
  const Value wanted = options.Get("METRICS");
  if (wanted.is_nil() && !options.Get("ALL_METRICS").is_truthy()) return;
  const Value name(std::string("BYTES_IN_RESULTS"));
  const std::vector<Value> names = ColumnList(wanted).value_or(std::vector<Value>());
  runtime.PrintLine();
  PrintHeader(runtime, "METRIC", "VALUE");
  if (names.empty() || std::ranges::count(names, name) > 0)
    PrintRow(runtime, name.text(), absl::StrCat(result_bytes));
  runtime.Note("BYTES_IN_RESULTS is the only scan metric that Hivebase keeps");
}

absl::StatusOr<int64_t> CountInterval(const Hash& options) {
  const Value cache_blocks = options.Get("CACHE_BLOCKS");
  if (cache_blocks.is(Type::kString) &&
      !ListsWord("true false", absl::AsciiStrToLower(cache_blocks.text()))) {
    return ArgumentError(
        "Expected CACHE_BLOCKS value to be a boolean or the string 'true' or 'false'");
  }
  if (!options.Has("INTERVAL")) return 1000;
  const Value interval = options.Get("INTERVAL");
  return interval.is_number() ? ToLong(interval, "INTERVAL") : LeadingInteger(interval.ToString());
}

// Calls `visit` with the cells of each row.
template <typename Visit>
absl::Status VisitRows(const Call& call, const Table& table, const Scan& scan, Visit visit) {
  if (table.name() != kMetaTable) {
    ASSIGN_OR_RETURN(ResultScanner scanner, table.GetScanner(scan));
    while (const RowView* row = scanner.NextView()) RETURN_IF_ERROR(visit(row->cells));
    return scanner.status();
  }
  ASSIGN_OR_RETURN(const std::vector<Result> rows, ScanMeta(AdminOf(call), scan));
  for (const Result& row : rows) {
    std::vector<CellView> cells;
    cells.reserve(row.cells.size());
    for (const Cell& cell : row.cells) cells.push_back(engine::ViewOf(row.row, cell));
    RETURN_IF_ERROR(visit(cells));
  }
  return absl::OkStatus();
}

absl::StatusOr<Result> GetRow(const Call& call, const Table& table, const Get& get) {
  if (table.name() != kMetaTable) return table.Get(get);
  Scan scan;
  static_cast<Query&>(scan) = get;
  scan.WithStartRow(get.row).WithStopRow(get.row, /*inclusive=*/true);
  ASSIGN_OR_RETURN(const std::vector<Result> rows, ScanMeta(AdminOf(call), scan));
  return rows.empty() || get.row.empty() ? Result() : rows[0];
}

}  // namespace

Evaluated RunGet(const Call& call) {
  ASSIGN_OR_RETURN(const Table table, TableOf(call));
  PrintHeader(call.runtime, "COLUMN", "CELL");
  Get get(call[1].ToString());
  CellPrinter printer(call.runtime);
  if (Hash* options = call[2].object<Hash>()) {
    RETURN_IF_ERROR(ReadGetOptions(call, *options, get, printer));
  } else {
    ASSIGN_OR_RETURN(std::vector<Value> columns, Flatten(std::span(call.arguments).subspan(2)));
    std::erase(columns, Value());
    RETURN_IF_ERROR(AddColumns(columns, get, printer));
  }
  ASSIGN_OR_RETURN(const Result result, GetRow(call, table, get));
  for (const Cell& cell : result.cells) {
    RETURN_IF_ERROR(printer.PrintForGet(engine::ViewOf(result.row, cell)));
  }
  PrintRowCount(call.runtime, result.empty() ? 0 : 1);
  return Value();
}

Evaluated RunScan(const Call& call) {
  // A KeyValue's lengths, timestamp and type, and its place in a block.
  constexpr int64_t kCellOverheadBytes = 24;
  ASSIGN_OR_RETURN(const Table table, TableOf(call));
  PrintHeader(call.runtime, "ROW", "COLUMN+CELL");
  ASSIGN_OR_RETURN(const Value held, ToOptions(call[1]));
  Hash& options = *held.object<Hash>();
  CellPrinter printer(call.runtime);
  ASSIGN_OR_RETURN(const Scan scan, ToScan(call, options, printer));
  RETURN_IF_ERROR(printer.TakeOptions(options));
  int64_t rows = 0;
  int64_t bytes = 0;
  const auto print = [&](std::span<const CellView> cells) -> absl::Status {
    ++rows;
    for (const CellView& cell : cells) {
      RETURN_IF_ERROR(printer.PrintForScan(cell));
      bytes += kCellOverheadBytes + cell.row.size() + cell.family.size() + cell.qualifier.size() +
               cell.value.size();
    }
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(VisitRows(call, table, scan, print));
  PrintRowCount(call.runtime, rows);
  PrintMetrics(call.runtime, options, bytes);
  return Value();
}

Evaluated RunCount(const Call& call) {
  ASSIGN_OR_RETURN(const Table table, TableOf(call));
  const bool bare_interval = call[1].is(Type::kInteger);
  ASSIGN_OR_RETURN(const Value held, ToOptions(bare_interval ? Value() : call[1]));
  const Hash& options = *held.object<Hash>();
  ASSIGN_OR_RETURN(const int64_t interval,
                   bare_interval ? call[1].integer() : CountInterval(options));
  CellPrinter unused(call.runtime);
  ASSIGN_OR_RETURN(Scan scan, ToScan(call, options, unused));
  scan.filter =
      scan.filter ? Filter::AllOf({*scan.filter, Filter::FirstKeyOnly()}) : Filter::FirstKeyOnly();
  int64_t rows = 0;
  const auto count = [&](std::span<const CellView> cells) -> absl::Status {
    RETURN_IF_ERROR(call.runtime.Check());
    if (interval == 0) return RubyError("ZeroDivisionError", "divided by 0");
    if (++rows % interval != 0) return absl::OkStatus();
    PrintRow(call.runtime,
             absl::StrCat("Current count: ", rows, ", row: ", ToStringBinary(cells[0].row)));
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(VisitRows(call, table, scan, count));
  PrintRowCount(call.runtime, rows);
  return Value(rows);
}

Evaluated RunGetCounter(const Call& call) {
  ASSIGN_OR_RETURN(const Table table, TableOf(call));
  ASSIGN_OR_RETURN(const ColumnName column, ColumnName::Parse(Value(call[2].ToString())));
  ASSIGN_OR_RETURN(
      const Result result,
      table.Get(Get(call[1].ToString()).AddColumn(column.family, column.qualifier.value_or(""))));
  if (result.empty()) {
    call.runtime.PrintLine("No counter found at specified coordinates");
    return Value();
  }
  const std::string& bytes = result.cells[0].value;
  const std::optional<int64_t> counter = FromBytes<int64_t>(bytes);
  if (!counter)
    return MakeError(Exception::kIllegalArgument,
                     absl::StrCat("Wrong length: ", bytes.size(), ", expected 8"));
  call.runtime.PrintLine(absl::StrCat("COUNTER VALUE = ", *counter));
  return Value();
}

}  // namespace hivebase::shell
