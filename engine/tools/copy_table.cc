#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "engine/base/status_macros.h"
#include "engine/jobs/load_sorter.h"
#include "engine/jobs/progress.h"
#include "engine/table/whole_table.h"
#include "engine/tools/arguments.h"
#include "engine/tools/runners.h"
#include "engine/write/buffered_table.h"
#include "hivebase/admin.h"
#include "hivebase/bytes.h"

namespace hivebase::engine {
namespace {

struct CopyPlan {
  static absl::StatusOr<CopyPlan> From(const ToolArguments& arguments) {
    CopyPlan plan{.source = arguments.operands()[0],
                  .target = arguments.Text("--new.name"),
                  .from_snapshot = arguments.Has("--snapshot"),
                  .bulk = arguments.Has("--bulkload")};
    Scan& scan = plan.scan;
    scan.WithStartRow(ToBytesBinary(arguments.Text("--startrow")));
    scan.WithStopRow(ToBytesBinary(arguments.Text("--stoprow")));
    scan.raw = arguments.Has("--all.cells");
    ASSIGN_OR_RETURN(scan.time_range, arguments.Times());
    ASSIGN_OR_RETURN(const int64_t versions, arguments.Number("--versions", -1));
    if (versions >= 0) scan.max_versions = std::min<int64_t>(versions, kAllVersions);
    const std::string families = arguments.Text("--families");
    for (const absl::string_view family : absl::StrSplit(families, ',', absl::SkipEmpty())) {
      std::pair<std::string, std::string> names = absl::StrSplit(family, absl::MaxSplits(':', 1));
      scan.AddFamily(names.first);
      if (names.first != family) plan.renames[names.first] = std::move(names.second);
    }
    return plan;
  }

  std::string source;
  std::string target;
  bool from_snapshot;
  bool bulk;
  Scan scan;
  std::map<std::string, std::string, std::less<>> renames;
};

// Passes each row of the source, as it must be written, to `write`. Returns how many there were.
absl::StatusOr<int64_t> CopyRows(
    const ToolContext& context, const CopyPlan& plan,
    const std::function<absl::Status(std::span<const CellView>)>& write) {
  ASSIGN_OR_RETURN(ResultScanner rows,
                   plan.from_snapshot ? ScanSnapshot(*context.engine, plan.source, plan.scan)
                                      : Table(*context.engine, plan.source).GetScanner(plan.scan));
  // HBase's RPC codec drops tags, and only this route never uses it.
  const bool keeps_ttls = plan.from_snapshot && plan.bulk;
  bool dropped_ttl = false;
  Progress progress("copytable", context.progress, context.cancelled);
  std::vector<CellView> cells;
  while (const RowView* row = rows.NextView()) {
    cells.assign(row->cells.begin(), row->cells.end());
    for (CellView& cell : cells) {
      const auto rename = plan.renames.find(cell.family);
      if (rename != plan.renames.end()) cell.family = rename->second;
      if (!keeps_ttls) dropped_ttl |= std::exchange(cell.ttl_millis, kNoCellTtl) != kNoCellTtl;
    }
    RETURN_IF_ERROR(write(cells));
    RETURN_IF_ERROR(progress.AddRow());
  }
  RETURN_IF_ERROR(rows.status());
  if (dropped_ttl) context.Note("As in HBase, the copied cells have lost their own TTLs");
  return progress.rows();
}

absl::StatusOr<int64_t> CopyByPuts(const ToolContext& context, const CopyPlan& plan) {
  BufferedTable target(*context.engine, plan.target);
  const auto write = [&](std::span<const CellView> cells) { return target.Write(cells, 1); };
  ASSIGN_OR_RETURN(const int64_t rows, CopyRows(context, plan, write));
  RETURN_IF_ERROR(target.Flush());
  return rows;
}

absl::StatusOr<int64_t> CopyByBulkLoad(const ToolContext& context, const CopyPlan& plan) {
  LoadSorter sorter;
  ASSIGN_OR_RETURN(const int64_t rows,
                   CopyRows(context, plan, std::bind_front(&LoadSorter::Add, &sorter)));
  RETURN_IF_ERROR(LoadCells(*context.engine, plan.target, sorter.Streams()));
  return rows;
}

}  // namespace

absl::StatusOr<std::string> RunCopyTable(const ToolContext& context,
                                         std::span<const std::string> words) {
  ASSIGN_OR_RETURN(
      const ToolArguments arguments,
      ToolArguments::Parse(context, words,
                           {"--new.name=", "--startrow=", "--stoprow=", "--starttime=",
                            "--endtime=", "--versions=", "--families=", "--all.cells", "--bulkload",
                            "--snapshot", "--peer.adr=", "--batch=", "--cacheRow=", "--shuffle"}));
  RETURN_IF_ERROR(arguments.Refuse({"--peer.adr", "import.filter.class"}));
  if (arguments.operands().size() != 1)
    return ToolUsageError("copytable", "Name one table to copy");
  if (!arguments.Has("--new.name")) {
    return ToolUsageError("copytable",
                          "At least a new table name or a peer address must be specified");
  }
  ASSIGN_OR_RETURN(const CopyPlan plan, CopyPlan::From(arguments));
  RETURN_IF_ERROR(Admin(*context.engine).GetDescriptor(plan.target).status());
  ASSIGN_OR_RETURN(const int64_t rows,
                   plan.bulk ? CopyByBulkLoad(context, plan) : CopyByPuts(context, plan));
  return absl::StrCat("Map input records=", rows, "\n");
}

}  // namespace hivebase::engine
