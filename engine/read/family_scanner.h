#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "engine/base/arena.h"
#include "engine/filters/cell_filter.h"
#include "engine/read/head_source.h"
#include "engine/read/plain_reader.h"
#include "engine/read/read_matcher.h"
#include "engine/rows/row_cursor.h"
#include "hivebase/query.h"

namespace hivebase::engine {

// What the families of one read share. All that it refers to must outlive them.
struct ReadContext {
  Store& store;
  const Snapshot* snapshot;
  const Query& query;
  int64_t now;
  bool raw = false;
  bool reversed = false;
};

// The cells of one row, and the bytes that they borrow.
struct RowBuffer {
  void Clear() {
    cells.clear();
    arena.Clear();
  }

  std::vector<CellView> cells;
  Arena arena;
};

// Sorted, and borrowed from the request.
using Qualifiers = absl::InlinedVector<absl::string_view, 12>;

inline Qualifiers Borrow(const std::set<std::string>& qualifiers) {
  return {qualifiers.begin(), qualifiers.end()};
}

// Reads one family's part of each row.
class FamilyScanner {
 public:
  // No `qualifiers` means the whole family.
  FamilyScanner(const ReadContext& context, const FamilyDescriptor& family, uint64_t data_id,
                Qualifiers qualifiers);
  FamilyScanner(const FamilyScanner&) = delete;
  FamilyScanner& operator=(const FamilyScanner&) = delete;

  const FamilyDescriptor& family() const { return family_; }
  HeadSource& rows() { return rows_; }
  absl::Status status() const;

  // Returns the current row's cells, or null if they need rules. They are valid until the rows
  // move.
  const std::span<const CellView>* ReadPlain() {
    if (!may_read_plain_) return nullptr;
    const std::optional<absl::string_view> run =
        Head::PlainRun(rows_.encoded_head(), /*despite_history=*/matcher_.needs_only_newest());
    if (!run) return nullptr;
    const std::span<const CellView>& cells = plain_.Read(rows_.row(), *run);
    return limits_times_ && !AreAllLive(cells) ? nullptr : &cells;
  }
  uint64_t shapes_seen() const { return plain_.shapes_seen(); }

  // Appends the current row's cells, under the name `row`, and moves past it. `filter` may be null.
  void ReadRow(absl::string_view row, CellFilter* filter, RowBuffer& out);

  // Of the last cell that ReadRow appended.
  const Stamp& last_stamp() const { return last_stamp_; }
  // Whether ReadRow has returned a version that lies beyond the family's VERSIONS.
  bool returned_surplus() const { return returned_surplus_; }

 private:
  bool AreAllLive(std::span<const CellView> cells) const;
  // Returns whether superseded cells will be walked too.
  bool OpenCells(absl::string_view row, bool filtered);
  // To the next cell or column.
  void Advance(Move move);
  // The same, or further if the filter allows. Returns false if no useful column is left.
  bool MoveToUsefulColumn(Move move, const CellView& cell, const CellFilter& filter);
  std::optional<SeekHint> UsableHint(const CellView& cell, CellFilter& filter) const;
  void CountVersion(const StoredCell& cell, bool included);

  const ReadContext& context_;
  const FamilyDescriptor& family_;
  Qualifiers qualifiers_;
  HeadSource rows_;
  RowCursor cells_;
  ReadMatcher matcher_;
  PlainReader plain_;
  bool may_read_plain_;
  bool limits_times_;

  Stamp last_stamp_;
  bool returned_surplus_ = false;
  std::string counted_qualifier_;
  int64_t counted_timestamp_ = -1;
  int64_t counted_versions_ = 0;
};

}  // namespace hivebase::engine
