#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/strings/string_view.h"
#include "engine/rows/run.h"
#include "hivebase/cell.h"

namespace hivebase::engine {

// The fast path of reads: views of a plain head's cells. Neighbouring rows mostly have the same
// qualifiers, so it chooses columns only when a run's shape differs from the last.
class PlainReader {
 public:
  // No `named` columns means all. They and `family` must outlive the reader.
  // It returns no more than `limit` cells of a row, but as in HBase, at least one.
  PlainReader(absl::string_view family, std::span<const absl::string_view> named,
              std::optional<int> limit)
      : family_(family), named_(named), limit_(limit) {}

  // The cells borrow from `row` and `run`, and are valid until the next call.
  const std::span<const CellView>& Read(absl::string_view row, absl::string_view run);

  // Changes whenever the columns of the cells may have.
  uint64_t shapes_seen() const { return shapes_seen_; }

 private:
  void LearnShape(absl::string_view shape);

  absl::string_view family_;
  std::span<const absl::string_view> named_;
  std::optional<int> limit_;
  std::string shape_;
  uint64_t shapes_seen_ = 0;
  absl::InlinedVector<uint8_t, 32>
      chosen_;  // For each cell of the shape, up to the last that is chosen.
  std::vector<CellView> cells_;
  std::span<const CellView> view_;  // Of all of them.
};

}  // namespace hivebase::engine
