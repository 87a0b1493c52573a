#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "engine/catalog/table_schema.h"
#include "engine/read/family_scanner.h"
#include "engine/storage/store.h"
#include "hivebase/notes.h"
#include "hivebase/query.h"
#include "hivebase/table.h"

namespace hivebase::engine {

class Engine;

// Whether families that a filter does not need are read only for the rows that pass it. It changes
// the order in which the filter sees cells.
enum class FamilyLoading : uint8_t { kOnDemand, kAll };

// Joins the families into rows, and applies what concerns whole rows: row filters, regions, limits
// and batches. A Get is a scan of one row.
class TableScanner {
 public:
  static absl::StatusOr<std::unique_ptr<TableScanner>> Open(
      Engine& engine, TableSchemaPtr schema, Scan scan, NoteHandler note = {},
      FamilyLoading loading = FamilyLoading::kOnDemand);
  // Serves a Get. `query` must outlive the scanner.
  static absl::StatusOr<std::unique_ptr<TableScanner>> OpenRow(
      Engine& engine, TableSchemaPtr schema, absl::string_view row, const Query& query,
      NoteHandler note, FamilyLoading loading = FamilyLoading::kOnDemand);
  TableScanner(const TableScanner&) = delete;
  TableScanner& operator=(const TableScanner&) = delete;
  ~TableScanner();

  // As ResultScanner::NextView.
  const RowView* Next();
  const absl::Status& status() const { return status_; }
  // Fails if the table has since been disabled, dropped or emptied, as Next would.
  absl::Status CheckStillReadable();
  bool IsFilterDone() const { return filter_ && filter_->FilterAllRemaining(); }
  // For scan metrics: the rows looked at so far, and those of them that gave no cells.
  int64_t rows_scanned() const { return rows_scanned_; }
  int64_t rows_filtered() const { return rows_filtered_; }

 private:
  using Families = absl::InlinedVector<FamilyScanner*, 4>;

  // A null `query` means the scan's own.
  TableScanner(Engine& engine, TableSchemaPtr schema, Scan scan, const Query* query,
               NoteHandler note);

  absl::Status Start(RowRange range, FamilyLoading loading);
  absl::Status OpenFamilies(FamilyLoading loading);
  bool OpenNextRegion();
  bool RegionEndsScan();
  // Finds the families that have the next row.
  bool FindRow();
  const RowView* NextOfAnyKind();
  bool ReadNextRow();
  bool TryPlainRow();
  void ReadRowWithRules();
  void PassOverRow(absl::string_view row);
  void SkipUselessRows(absl::string_view row);
  bool FilterRow(absl::string_view row);
  void ExplainFilter();
  void ExplainSurplus();

  Engine& engine_;
  const TableSchemaPtr schema_;
  TableSchemaPtr current_schema_;
  const Scan scan_;
  const Query& query_;
  NoteHandler note_;
  bool explained_filter_ = false;
  uint64_t filtered_rows_ = 0;
  const Snapshot snapshot_;
  const ReadContext context_;
  RowRange range_;
  absl::Status status_;

  absl::InlinedVector<std::unique_ptr<FamilyScanner>, 4> families_;
  // The families that the filter needs, and those read only for rows that pass it.
  Families essential_;
  Families on_demand_;
  Families at_row_;

  std::unique_ptr<CellFilter> filter_;
  size_t regions_opened_ = 0;
  bool region_gave_rows_ = false;
  bool finished_ = false;
  int64_t rows_left_;
  int64_t rows_scanned_ = 0;
  int64_t rows_filtered_ = 0;

  // A plain row borrows from the heads, so they move on only when the next row is asked for.
  bool heads_lent_ = false;
  bool is_simple_ = false;  // One family, and whole rows.
  uint64_t layouts_ = 0;
  uint64_t layout_shapes_ = 0;
  Families layout_families_;

  RowBuffer buffer_;
  RowView view_;
  std::span<const CellView> unread_;  // The rest of a row that is returned in batches.
};

}  // namespace hivebase::engine
