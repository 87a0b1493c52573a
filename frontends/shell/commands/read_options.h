// From the arguments of get, scan and count to HBase's requests.

#pragma once

#include <optional>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "frontends/shell/commands/arguments.h"
#include "frontends/shell/commands/cell_printer.h"
#include "hivebase/query.h"

namespace hivebase::shell {

// Returns nothing unless `columns` is a string or an array.
std::optional<std::vector<Value>> ColumnList(const Value& columns);

// These tell `printer` of the formatters that the columns name.
absl::Status AddColumns(std::span<const Value> columns, Query& query, CellPrinter& printer);
absl::StatusOr<Scan> ToScan(const Call& call, const Hash& options, CellPrinter& printer);
absl::Status ReadGetOptions(const Call& call, Hash& options, Get& get, CellPrinter& printer);

}  // namespace hivebase::shell
