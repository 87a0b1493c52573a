// Putting Hive rows into an HBase table.

#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "engine/write/buffered_table.h"
#include "hivebase/notes.h"
#include "hivebase/table.h"
#include "mapping/columns/row_encoder.h"

namespace hivebase::hive {

// Counts the keys that an insert repeats, in bounded memory.
class RepeatedKeys {
 public:
  void Add(std::span<const absl::string_view> keys);
  std::optional<std::string> Explain() const;

 private:
  // Past this many keys, only a repeat of one of them or of the row before is seen.
  static constexpr size_t kRememberedKeys = 100'000;

  absl::flat_hash_set<size_t> hashes_;
  size_t previous_hash_ = 0;
  int64_t rows_ = 0;
  int64_t repeats_ = 0;
  std::string example_;
};

// One insert. For one thread at a time; must not outlive its plan.
class RowWriter {
 public:
  // `note` may be empty.
  RowWriter(Table table, const MappingPlan& plan, NoteHandler note);

  // A failure says how many rows have been written, which stay.
  absl::Status Write(const Batch& batch);
  absl::Status Finish();

  // Writes the rows that are waiting, and adds the count to the reason why the insert ends early.
  absl::Status Abandon(const absl::Status& cause);

 private:
  absl::Status WriteEncoded();
  absl::Status Flush();

  Table table_;
  std::optional<engine::BufferedTable> buffer_;
  BorrowedEncoder encoder_;
  size_t rows_per_put_;
  NoteHandler note_;
  RepeatedKeys repeated_;
  int puts_ = 0;
  int64_t rows_put_ = 0;  // Without the buffer.
};

}  // namespace hivebase::hive
