#include "engine/write/trim.h"

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "engine/base/arena.h"
#include "engine/base/status_macros.h"
#include "engine/engine.h"
#include "engine/read/head_source.h"
#include "engine/rows/row_cursor.h"
#include "engine/rows/row_writer.h"
#include "engine/write/trim_matcher.h"

namespace hivebase::engine {
namespace {

// What a rewrite does with each row.
struct Rewrite {
  // Whether a row with a plain head and nothing else can change.
  bool sees_simple_rows = true;
  // Whether to write a row back even if it keeps every cell.
  bool always = false;
  std::function<void()> start_row = [] {};
  std::function<bool(const StoredCell&)> keeps;
};

// Rewrites the rows of one family, each atomically.
class Rewriter {
 public:
  Rewriter(Engine& engine, FamilyData& family)
      : store_(engine.store()),
        batch_(store_),
        heads_(store_, nullptr, family.id, /*reversed=*/false),
        cells_(store_, nullptr, family.id),
        writer_(store_, family, engine.row_limits(), batch_) {}

  // Ranges must not overlap between calls, as the rewriter does not see its own changes.
  absl::Status Run(const RowRange& range, const Rewrite& rewrite) {
    for (heads_.Open(range); heads_.valid(); heads_.Next()) {
      const Head head = heads_.head();
      if (head.plain && !head.has_history() && !rewrite.sees_simple_rows) continue;
      RETURN_IF_ERROR(RewriteRow(heads_.row(), head, rewrite));
      if (batch_.size_bytes() > kBatchBytes) RETURN_IF_ERROR(store_.Write(batch_));
    }
    RETURN_IF_ERROR(heads_.status());
    return store_.Write(batch_);
  }

 private:
  absl::Status RewriteRow(absl::string_view row, const Head& head, const Rewrite& rewrite) {
    kept_.clear();
    arena_.Clear();
    bool changed = rewrite.always;
    rewrite.start_row();
    for (cells_.Open(row, head, /*with_history=*/true); cells_.cell() != nullptr; cells_.Next()) {
      const StoredCell& cell = *cells_.cell();
      if (rewrite.keeps(cell)) {
        kept_.push_back({cell, arena_.Copy(cell.qualifier), arena_.Copy(cell.value)});
      } else {
        changed = true;
      }
    }
    RETURN_IF_ERROR(cells_.status());
    return changed ? writer_.Replace(row, head, kept_) : absl::OkStatus();
  }

  Store& store_;
  WriteBatch batch_;
  HeadSource heads_;
  RowCursor cells_;
  RowWriter writer_;
  std::vector<StoredCell> kept_;
  Arena arena_;
};

std::string FlushedKey(const FamilyData& family) { return SpacePrefix(family.id, Space::kFlushed); }

// Cells up to this write order are flushed.
absl::StatusOr<uint64_t> FlushedUpTo(Engine& engine, const FamilyData& family) {
  std::string value;
  ASSIGN_OR_RETURN(const bool found, engine.store().Get(nullptr, FlushedKey(family), value));
  return found ? FromBytes<uint64_t>(value).value() : 0;
}

absl::StatusOr<int64_t> EarliestFlushedPut(Rewriter& rewriter, const RowRange& range,
                                           uint64_t flushed) {
  int64_t earliest = kLatestTimestamp;
  RETURN_IF_ERROR(rewriter.Run(range, {.keeps = [&](const StoredCell& cell) {
                                 if (cell.is_put() && cell.write_order <= flushed)
                                   earliest = std::min(earliest, cell.timestamp);
                                 return true;
                               }}));
  return earliest;
}

}  // namespace

absl::StatusOr<uint64_t> MarkFlushed(Engine& engine, FamilyData& family) {
  // This write takes the order itself, so every later one has a greater.
  const uint64_t order = engine.store().LastWriteOrder() + 1;
  RETURN_IF_ERROR(engine.store().Put(FlushedKey(family), ToBytes(order)));
  family.untrimmed_rows.emplace();
  return order;
}

absl::Status FlushFamily(Engine& engine, const TableSchema& table, size_t family) {
  const FamilyDescriptor& descriptor = table.descriptor.families[family];
  FamilyData& data = *table.data[family];
  const bool expires = descriptor.ttl_seconds != kForever;
  const bool knows_rows = data.untrimmed_rows && !expires;
  if (!knows_rows || !data.untrimmed_rows->empty()) {
    ASSIGN_OR_RETURN(const uint64_t flushed, FlushedUpTo(engine, data));
    TrimMatcher matcher(descriptor, engine.clock().NowMillis());
    const Rewrite rewrite{.sees_simple_rows = expires,
                          .start_row = [&] { matcher.StartRow(); },
                          .keeps =
                              [&](const StoredCell& cell) {
                                return cell.write_order <= flushed || matcher.Keeps(cell);
                              }};
    Rewriter rewriter(engine, data);
    if (knows_rows) {
      for (const std::string& row : *data.untrimmed_rows)
        RETURN_IF_ERROR(rewriter.Run(RowRange::Of(row), rewrite));
    } else {
      RETURN_IF_ERROR(rewriter.Run({}, rewrite));
    }
  }
  return MarkFlushed(engine, data).status();
}

absl::Status MajorCompactFamily(Engine& engine, const TableSchema& table, size_t family,
                                const RegionInfo& region) {
  const FamilyDescriptor& descriptor = table.descriptor.families[family];
  FamilyData& data = *table.data[family];
  ASSIGN_OR_RETURN(const uint64_t flushed, FlushedUpTo(engine, data));
  Rewriter rewriter(engine, data);
  const RowRange range{region.start_key, region.end_key};
  int64_t earliest_put = 0;
  if (descriptor.keep_deleted_cells != KeepDeletedCells::kFalse) {
    ASSIGN_OR_RETURN(earliest_put, EarliestFlushedPut(rewriter, range, flushed));
  }
  TrimMatcher matcher(descriptor, engine.clock().NowMillis(), earliest_put);
  return rewriter.Run(range, {.sees_simple_rows = descriptor.ttl_seconds != kForever,
                              .start_row = [&] { matcher.StartRow(); },
                              .keeps =
                                  [&](const StoredCell& cell) {
                                    return cell.write_order > flushed || matcher.Keeps(cell);
                                  }});
}

absl::Status DropUnflushed(Engine& engine, const TableSchema& table, size_t family) {
  FamilyData& data = *table.data[family];
  ASSIGN_OR_RETURN(const uint64_t flushed, FlushedUpTo(engine, data));
  return Rewriter(engine, data).Run({}, {.keeps = [&](const StoredCell& cell) {
                                      return cell.write_order <= flushed;
                                    }});
}

absl::Status TrimSurplus(Engine& engine, const TableSchema& table, size_t family,
                         absl::string_view row) {
  TrimMatcher matcher(table.descriptor.families[family], engine.clock().NowMillis());
  std::string column;
  uint64_t surplus = 0;
  const auto keeps = [&](const StoredCell& cell) {
    if (matcher.Keeps(cell) || !cell.is_put()) return true;
    if (cell.qualifier != column) {
      column = std::string(cell.qualifier);
      surplus = 0;
    }
    return ++surplus <= engine.row_limits().surplus_versions;
  };
  return Rewriter(engine, *table.data[family])
      .Run(RowRange::Of(row), {.always = true, .keeps = keeps});
}

}  // namespace hivebase::engine
