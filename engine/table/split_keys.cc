#include <algorithm>
#include <iterator>
#include <numeric>
#include <utility>

#include "engine/base/row_keys.h"
#include "engine/base/status_macros.h"
#include "engine/catalog/catalog.h"
#include "engine/engine.h"
#include "engine/storage/cursor.h"
#include "engine/storage/keys.h"
#include "engine/storage/store.h"
#include "engine/table/whole_table.h"

namespace hivebase::engine {
namespace {

// A table with fewer rows is scanned sooner than a thread is started and fed.
constexpr int kLeastRowsToSplit = 4096;
// Keys may crowd anywhere, so the size of the first span is trusted only among this many.
constexpr size_t kLeastSpans = 8;

// A range of stored keys, both ends included.
struct KeySpan {
  std::string first;
  std::string last;
};

// Cuts a span in two at the middle of its byte values. Each half is fitted to the keys that it has.
std::vector<KeySpan> Halve(Cursor& heads, const KeySpan& span) {
  if (span.first == span.last) return {span};
  const size_t common = std::ranges::mismatch(span.first, span.last).in1 - span.first.begin();
  const uint64_t middle =
      std::midpoint(EightBytesAt(span.last, common), EightBytesAt(span.first, common));
  heads.SeekAtOrAfter(std::min(span.last, span.first.substr(0, common) + ToBytes(middle)));
  if (!heads.valid() || heads.key() <= span.first || heads.key() > span.last) return {span};
  std::string upper_first(heads.key());
  heads.Previous();
  if (!heads.valid()) return {span};
  return {{span.first, std::string(heads.key())}, {std::move(upper_first), span.last}};
}

}  // namespace

// The keys follow from the rows alone, and not from RocksDB's estimates, so that a query's result
// cannot depend on when RocksDB last compacted.
absl::StatusOr<std::vector<std::string>> SampleSplitKeys(Engine& engine, absl::string_view table,
                                                         size_t count) {
  ASSIGN_OR_RETURN(const TableSchemaPtr schema, engine.catalog().FindEnabled(table));
  std::vector<std::string> keys;
  for (const auto& family : schema->data) {
    if (family->most_rows() <= kLeastRowsToSplit) continue;
    Cursor heads(engine.store(), nullptr, SpacePrefix(family->id, Space::kHeads));
    heads.SeekToFirst();
    const std::string first(heads.valid() ? heads.key() : "");
    for (int rows = 0; rows < kLeastRowsToSplit && heads.valid(); ++rows) heads.Next();
    RETURN_IF_ERROR(heads.status());
    if (!heads.valid()) continue;
    const std::string end_of_least_span(heads.key());
    heads.SeekToLast();
    RETURN_IF_ERROR(heads.status());
    std::vector<KeySpan> spans{{first, std::string(heads.key())}};
    for (size_t before = 0; spans.size() > before && 2 * spans.size() <= count + 1 &&
                            (spans.size() < kLeastSpans || spans[0].last > end_of_least_span);) {
      before = spans.size();
      for (const KeySpan& span : std::exchange(spans, {}))
        std::ranges::move(Halve(heads, span), std::back_inserter(spans));
    }
    for (size_t i = 1; i < spans.size(); ++i)
      keys.push_back(spans[i].first.substr(kSpacePrefixBytes));
    break;
  }
  return keys;
}

}  // namespace hivebase::engine
