#include "frontends/shell/commands/read_options.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "engine/base/status_macros.h"
#include "frontends/shell/java/classes.h"
#include "frontends/shell/java/library.h"
#include "frontends/shell/ruby/strings.h"
#include "frontends/shell/syntax/errors.h"
#include "hivebase/bytes.h"
#include "hivebase/errors.h"

namespace hivebase::shell {
namespace {

// Options that choose among ways of getting the same rows.
struct EnumOption {
  absl::string_view key;
  absl::string_view java_class;
  absl::string_view constants;
};

constexpr EnumOption kReadHints[] = {
    {"CONSISTENCY", "org.apache.hadoop.hbase.client.Consistency", "STRONG TIMELINE"},
    {"ISOLATION_LEVEL", "org.apache.hadoop.hbase.client.IsolationLevel",
     "READ_COMMITTED READ_UNCOMMITTED"},
    {"READ_TYPE", "org.apache.hadoop.hbase.client.Scan.ReadType", "DEFAULT STREAM PREAD"},
};

constexpr absl::string_view kGetOptions =
    "ATTRIBUTES AUTHORIZATIONS COLUMN COLUMNS TIMERANGE TIMESTAMP VERSIONS";
constexpr absl::string_view kScanOnlyOptions =
    "ALLOW_PARTIAL_RESULTS ALL_METRICS BATCH CACHE CACHE_BLOCKS CONSISTENCY FILTER FORMATTER "
    "FORMATTER_CLASS INTERVAL ISOLATION_LEVEL LIMIT MAXLENGTH MAX_RESULT_SIZE METRICS RAW "
    "READ_TYPE "
    "REGION_REPLICA_ID REVERSED ROWPREFIXFILTER STARTROW STOPROW";

void NoteIgnoredOptions(const Call& call, const Hash& options) {
  for (const auto& [key, value] : options.entries()) {
    const bool known =
        key.is(Type::kString) && (ListsWord(kGetOptions, key.text()) ||
                                  (call.name != "get" && ListsWord(kScanOnlyOptions, key.text())));
    if (!known)
      call.runtime.Note(absl::StrCat(key.Inspect(), " is not an option of ", call.name,
                                     ", and is ignored; see help '", call.name, "'"));
  }
}

Value FirstOf(const Hash& options, absl::string_view key, absl::string_view other_key) {
  return options.Get(options.Get(key).is_truthy() ? key : other_key);
}

// Reads what get and scan have in common.
absl::Status ReadQueryOptions(const Call& call, const Hash& options, Query& query) {
  if (const Value filter = options.Get("FILTER"); !filter.is_nil()) {
    ASSIGN_OR_RETURN(query.filter, ToFilter(filter));
  }
  if (const Value timestamp = options.Get("TIMESTAMP"); timestamp.is_truthy()) {
    ASSIGN_OR_RETURN(const int64_t at, ToLong(timestamp, "TIMESTAMP"));
    query.time_range = TimeRange::At(at);
  }
  if (const Value range = options.Get("TIMERANGE"); range.is_truthy()) {
    if (!range.is(Type::kArray))
      return ArgumentError(absl::StrCat("TIMERANGE must be [from, before], not ", range.Inspect()));
    std::vector<Value> ends = range.object<Array>()->elements();
    ends.resize(2, Value(0));
    ASSIGN_OR_RETURN(query.time_range.min, ToLong(ends[0], "TIMERANGE"));
    ASSIGN_OR_RETURN(query.time_range.max, ToLong(ends[1], "TIMERANGE"));
  }
  for (const EnumOption& hint : kReadHints) {
    const Value choice = options.Get(hint.key);
    if (choice.is_truthy())
      RETURN_IF_ERROR(EnumOrdinal(hint.java_class, hint.constants, choice.ToString()).status());
  }
  return CheckCoprocessorOptions(call, options);
}

// Returns nothing unless the option is there and is at least one.
absl::StatusOr<std::optional<int>> PositiveOption(const Hash& options, absl::string_view key) {
  const Value value = options.Get(key);
  if (!value.is_truthy()) return std::nullopt;
  if (value.is(Type::kString)) {
    return ArgumentError(absl::StrCat("comparison of String with ", key == "VERSIONS" ? 1 : 0,
                                      " failed; write ", key, " without quotes"));
  }
  ASSIGN_OR_RETURN(const int number, ToInt(value, key));
  return number > 0 ? std::optional(number) : std::nullopt;
}

absl::StatusOr<std::string> RowOption(const Hash& options, absl::string_view key) {
  const Value row = options.Get(key);
  if (!row.is_truthy() || row.is(Type::kString)) return row.is_truthy() ? row.text() : "";
  return RubyError("NoMethodError", absl::StrCat(NoMethodError("to_java_bytes", row).message(),
                                                 "; ", key, " takes a string"));
}

}  // namespace

absl::Status AddColumns(std::span<const Value> columns, Query& query, CellPrinter& printer) {
  for (const Value& column : columns) {
    ASSIGN_OR_RETURN(const ColumnName name, ColumnName::Parse(Value(column.ToString())));
    RETURN_IF_ERROR(printer.AddColumn(name));
    if (name.qualifier) {
      query.columns[name.family].insert(*name.qualifier);
    } else {
      query.columns[name.family].clear();
    }
  }
  return absl::OkStatus();
}

std::optional<std::vector<Value>> ColumnList(const Value& columns) {
  if (const Array* array = columns.object<Array>()) return array->elements();
  if (columns.is(Type::kString)) return std::vector{columns};
  return std::nullopt;
}

absl::StatusOr<Scan> ToScan(const Call& call, const Hash& options, CellPrinter& printer) {
  Scan scan;
  NoteIgnoredOptions(call, options);
  if (const Value named = FirstOf(options, "COLUMNS", "COLUMN"); named.is_truthy()) {
    const std::optional<std::vector<Value>> columns = ColumnList(named);
    if (!columns) return ArgumentError("COLUMNS must be specified as a String or an Array");
    RETURN_IF_ERROR(AddColumns(*columns, scan, printer));
  }
  ASSIGN_OR_RETURN(scan.start_row, RowOption(options, "STARTROW"));
  ASSIGN_OR_RETURN(scan.stop_row, RowOption(options, "STOPROW"));
  if (options.Get("ROWPREFIXFILTER").is_truthy()) {
    ASSIGN_OR_RETURN(std::string prefix, RowOption(options, "ROWPREFIXFILTER"));
    if (!scan.start_row.empty() || !scan.stop_row.empty())
      call.runtime.Note("ROWPREFIXFILTER replaces STARTROW and STOPROW");
    scan.SetRowPrefix(std::move(prefix));
  }
  // The Java constructor that the shell calls takes equal bounds for that one row.
  scan.include_stop_row = !scan.start_row.empty() && scan.start_row == scan.stop_row;
  RETURN_IF_ERROR(ReadQueryOptions(call, options, scan));
  ASSIGN_OR_RETURN(scan.reversed, ToBoolean(options.Get("REVERSED"), "REVERSED"));
  ASSIGN_OR_RETURN(scan.raw, ToBoolean(options.Get("RAW"), "RAW"));
  ASSIGN_OR_RETURN(const std::optional<int> versions, PositiveOption(options, "VERSIONS"));
  scan.max_versions = versions.value_or(1);
  ASSIGN_OR_RETURN(scan.limit, PositiveOption(options, "LIMIT"));
  ASSIGN_OR_RETURN(scan.batch, PositiveOption(options, "BATCH"));
  RETURN_IF_ERROR(PositiveOption(options, "CACHE").status());
  return scan;
}

absl::Status ReadGetOptions(const Call& call, Hash& options, Get& get, CellPrinter& printer) {
  RETURN_IF_ERROR(printer.TakeOptions(options));
  const Value named = FirstOf(options, "COLUMN", "COLUMNS");
  // Only without columns may the timestamp be quoted.
  if (const Value timestamp = options.Get("TIMESTAMP");
      !named.is_truthy() && timestamp.is(Type::kString)) {
    ASSIGN_OR_RETURN(const int64_t at, LeadingInteger(timestamp.text()));
    RETURN_IF_ERROR(options.Set(Value(std::string("TIMESTAMP")), Value(at)));
  }
  RETURN_IF_ERROR(ReadQueryOptions(call, options, get));
  for (const absl::string_view key : {"FILTER", "CONSISTENCY", "REGION_REPLICA_ID"})
    options.Remove(key);
  if (named.is_truthy()) {
    const std::optional<std::vector<Value>> columns = ColumnList(named);
    if (!columns)
      return ArgumentError(
          absl::StrCat("Failed parse column argument type ", options.Inspect(), ", Hash"));
    RETURN_IF_ERROR(AddColumns(*columns, get, printer));
  } else if (!options.empty() && !FirstOf(options, "TIMESTAMP", "TIMERANGE").is_truthy() &&
             !FirstOf(options, "ATTRIBUTES", "AUTHORIZATIONS").is_truthy()) {
    return ArgumentError(
        absl::StrCat("Failed parse of ", options.Inspect(),
                     ", Hash; get needs COLUMN, TIMESTAMP or TIMERANGE beside these"));
  }
  NoteIgnoredOptions(call, options);
  if (const Value versions = options.Get("VERSIONS"); versions.is_truthy()) {
    ASSIGN_OR_RETURN(get.max_versions, ToInt(versions, "VERSIONS"));
    if (get.max_versions <= 0) return ArgumentError("versions must be positive");
  }
  return absl::OkStatus();
}

}  // namespace hivebase::shell
