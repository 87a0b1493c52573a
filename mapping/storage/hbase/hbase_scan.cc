#include "mapping/storage/hbase/hbase_scan.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/base/status_macros.h"
#include "engine/table/whole_table.h"
#include "hivebase/admin.h"
#include "hivebase/bytes.h"
#include "hivebase/errors.h"
#include "mapping/columns/mapping_syntax.h"
#include "mapping/context/statement_context.h"
#include "mapping/storage/hbase/hbase_rows.h"
#include "mapping/storage/hbase/pushdown.h"
#include "mapping/storage/table_format.h"

namespace hivebase::hive {
namespace {

constexpr size_t kMostKeyRanges = 64;
// How many of the first keys are held against a pushed condition, to see if it misjudges any.
constexpr int64_t kCheckedKeys = 100;

class HBaseScan final : public StorageScan {
 public:
  HBaseScan(std::string table, std::shared_ptr<const MappingPlan> plan, std::vector<size_t> columns,
            Pushdown pushdown, SkippedRows skipped, const StatementContext& context)
      : table_(*context.engine, std::move(table)),
        snapshot_(context.settings.Get("hive.hbase.snapshot.name").value_or("")),
        plan_(std::move(plan)),
        columns_(std::move(columns)),
        pushdown_(std::move(pushdown)),
        skipped_(skipped),
        context_(context),
        notes_(std::make_shared<ColumnNotes>(context.note, plan_->columns.size())) {}

  bool Handles(size_t condition) const override { return pushdown_.Handles(condition); }

  std::vector<ColumnCondition> Equalities() const override { return pushdown_.Equalities(); }

  std::vector<std::string> Describe() const override {
    std::vector<std::string> cells;
    for (const auto& [family, qualifiers] : plan_->CellsOf(columns_)) {
      if (qualifiers.empty()) cells.push_back(ToStringBinary(family) + ":");
      for (const std::string& qualifier : qualifiers) {
        cells.push_back(ToStringBinary(absl::StrCat(family, ":", qualifier)));
      }
    }
    std::vector<std::string> lines = pushdown_.Describe();
    lines.insert(lines.begin(), snapshot_.empty() ? "HBase table: " + table_.name()
                                                  : "HBase snapshot: " + snapshot_);
    lines.push_back(absl::StrCat(
        "columns: ", cells.empty() ? "the first cell of each row" : absl::StrJoin(cells, ", ")));
    return lines;
  }

  // Every scanner is opened now, so that a statement does not read the rows that it writes.
  absl::StatusOr<BatchSources> Open(const Partition& /*partition*/) override {
    if (snapshot_.empty() && !pushdown_.is_empty() &&
        !Admin(*context_.engine).TableExists(table_.name())) {
      return MakeError(Exception::kTableNotFound,
                       absl::StrCat(table_.name(),
                                    "; the Hive table maps an HBase table that is gone, so create "
                                    "that again, or DROP the Hive table"));
    }
    ASSIGN_OR_RETURN(std::vector<std::string> stops, ChooseCuts());
    RETURN_IF_ERROR(NoteSurprises());
    BatchSources sources;
    if (pushdown_.is_empty()) return sources;
    stops.push_back(pushdown_.stop_row());
    Scan scan = ScanOfColumns(*plan_, columns_);
    scan.start_row = pushdown_.start_row();
    for (const std::string& stop : stops) {
      scan.stop_row = stop;
      ASSIGN_OR_RETURN(ResultScanner scanner,
                       skipped_.any() ? OpenSkipping(scan) : OpenScanner(scan));
      sources.push_back(
          std::make_unique<HBaseRows>(std::move(scanner), RowDecoder(plan_, columns_, notes_)));
      scan.start_row = stop;
    }
    return sources;
  }

 private:
  absl::StatusOr<ResultScanner> OpenScanner(const Scan& scan) const {
    return snapshot_.empty() ? table_.GetScanner(scan)
                             : engine::ScanSnapshot(*context_.engine, snapshot_, scan);
  }

  absl::StatusOr<ResultScanner> OpenSkipping(Scan scan) const {
    int64_t leading = skipped_.header;
    if (skipped_.footer > 0) {
      ASSIGN_OR_RETURN(ResultScanner counter, OpenScanner(scan));
      int64_t rows = 0;
      while (counter.NextView() != nullptr) ++rows;
      RETURN_IF_ERROR(counter.status());
      if (rows > skipped_.footer) {
        scan.limit = rows - skipped_.footer;
      } else {
        leading = rows;
      }
    }
    ASSIGN_OR_RETURN(ResultScanner scanner, OpenScanner(scan));
    while (leading > 0 && scanner.NextView() != nullptr) --leading;
    return scanner;
  }

  // The keys within the pushed range at which one source ends and the next begins.
  absl::StatusOr<std::vector<std::string>> ChooseCuts() const {
    std::vector<std::string> cuts;
    if (!snapshot_.empty() || pushdown_.is_lookup()) return cuts;
    if (skipped_.any()) {
      ASSIGN_OR_RETURN(const auto regions, Admin(*context_.engine).GetRegions(table_.name()));
      for (const RegionInfo& region : regions) cuts.push_back(region.start_key);
    } else {
      ASSIGN_OR_RETURN(
          cuts, engine::SampleSplitKeys(*context_.engine, table_.name(), kMostKeyRanges - 1));
    }
    std::erase_if(cuts, [&](const std::string& cut) {
      return cut <= pushdown_.start_row() ||
             (!pushdown_.stop_row().empty() && cut >= pushdown_.stop_row());
    });
    return cuts;
  }

  absl::Status NoteSurprises() const {
    if (skipped_.any()) {
      context_.note(absl::StrCat(
          "skip.header.line.count and skip.footer.line.count drop real rows from each region of "
          "HBase table ",
          table_.name(), "; remove them with ALTER TABLE ... UNSET TBLPROPERTIES"));
    }
    for (const std::string& note : pushdown_.notes()) context_.note(note);
    if (!pushdown_.MayMisjudgeKeys() || !plan_->read_error.ok()) return absl::OkStatus();
    Scan keys = ScanOfColumns(*plan_, {});
    keys.limit = kCheckedKeys;
    ASSIGN_OR_RETURN(ResultScanner scanner, OpenScanner(keys));
    while (const RowView* row = scanner.NextView()) {
      if (const std::optional<std::string> note = pushdown_.CheckKey(row->cells[0].row)) {
        context_.note(*note);
        break;
      }
    }
    return scanner.status();
  }

  Table table_;
  std::string snapshot_;
  std::shared_ptr<const MappingPlan> plan_;
  std::vector<size_t> columns_;
  Pushdown pushdown_;
  SkippedRows skipped_;
  const StatementContext& context_;
  std::shared_ptr<ColumnNotes> notes_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<StorageScan>> PlanHBaseScan(
    const TableDefinition& table, std::vector<size_t> columns,
    std::span<const ColumnCondition> conditions, const StatementContext& context) {
  std::optional<TableDefinition> configured;
  if (std::optional<std::string> batch = JobSetting(table, context, "hbase.scan.batch")) {
    configured.emplace(table).properties["hbase.scan.batch"] = *std::move(batch);
  }
  ASSIGN_OR_RETURN(auto plan,
                   MappingPlanOf(configured ? *configured : table, ReadsExtendedBooleans(context)));
  if (const MappingEntry& key = plan->entries[plan->key_column]; HasRepeatedSuffix(key)) {
    return MakeError(Exception::kIO, absl::StrCat("Malformed string: ", key.text,
                                                  "; the key takes one suffix, #b or #s"));
  }
  if (!context.settings.GetBool("hive.optimize.ppd.storage") ||
      !context.settings.GetBool("hive.optimize.ppd")) {
    conditions = {};
  }
  ASSIGN_OR_RETURN(Pushdown pushdown, Pushdown::Plan(*plan, conditions));
  ASSIGN_OR_RETURN(const SkippedRows skipped, SkippedRows::From(table.MergedProperties()));
  return std::make_unique<HBaseScan>(HBaseNameForReads(table), std::move(plan), std::move(columns),
                                     std::move(pushdown), skipped, context);
}

}  // namespace hivebase::hive
