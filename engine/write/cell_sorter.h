#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "engine/base/byte_buffer.h"
#include "engine/rows/run.h"
#include "engine/sort/external_sorter.h"
#include "hivebase/cell.h"

namespace hivebase::engine {

// Sorts any number of cells into rows, by family and then by key, in bounded memory. Neighbouring
// cells of a row travel as one run, so a row costs about as much to sort as one cell would.
class CellSorter {
 public:
  struct Row {
    absl::string_view family;
    absl::string_view key;
    // Its cells, if they came together and in order, and are puts of one time, without a TTL.
    absl::string_view plain_run;
  };

  // Copies the cells. Their families must be shorter than 128 bytes. Must not follow Next.
  absl::Status Add(std::span<const CellView> cells);

  // Roughly the memory that the cells would take if none were spilled.
  uint64_t bytes() const { return bytes_; }
  // Whether one family comes before another.
  static bool ComesBefore(absl::string_view family, absl::string_view other);

  // Returns the next row, valid until the next call; then null.
  absl::StatusOr<const Row*> Next();
  // Returns that row's cells, which the caller may change. They are not sorted, but of equal cells
  // the later comes later, as PutInOrder needs.
  std::vector<StoredCell>& DecodeRow();
  // Makes Next start again.
  void Rewind();
  void Clear();

 private:
  ExternalSorter runs_by_row_;
  uint64_t bytes_ = 0;

  bool reading_ = false;
  const ExternalSorter::Entry* ahead_ = nullptr;
  Row row_;
  // Of the row being added or read: its family, sized, and key; and its runs.
  ByteBuffer place_;
  ByteBuffer runs_;
  std::vector<StoredCell> cells_;
};

}  // namespace hivebase::engine
