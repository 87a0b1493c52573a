#include "mapping/storage/hbase/hbase_rows.h"

#include <algorithm>

#include "engine/base/status_macros.h"

namespace hivebase::hive {

Scan ScanOfColumns(const MappingPlan& plan, std::span<const size_t> wanted) {
  Scan scan;
  scan.columns = plan.CellsOf(wanted);
  const auto is_timestamp = [&](size_t column) {
    return plan.entries[column].kind == MappingEntry::Kind::kTimestamp;
  };
  if (!scan.columns.empty()) {
    scan.batch = plan.scan_batch;
  } else if (std::ranges::any_of(wanted, is_timestamp)) {
    scan.filter = Filter::FirstKeyOnly();
  } else {
    // The same rows as with Hive's filter, for less work.
    scan.family_limit = 1;
  }
  return scan;
}

absl::StatusOr<Batch> HBaseRows::Next() {
  if (ended_) return Batch{};
  BatchBuilder batch = decoder_.StartBatch(std::exchange(capacity_, kBatchRows));
  while (!batch.full()) {
    const RowView* row = scanner_.NextView();
    if (row == nullptr) {
      RETURN_IF_ERROR(scanner_.status());
      ended_ = true;
      break;
    }
    RETURN_IF_ERROR(decoder_.Decode(*row, batch));
  }
  return decoder_.FinishBatch(std::move(batch));
}

}  // namespace hivebase::hive
