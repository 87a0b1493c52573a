#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "engine/rows/head.h"
#include "engine/rows/run_keys.h"
#include "engine/storage/cursor.h"
#include "engine/storage/keys.h"

namespace hivebase::engine {

// The rows from `begin` up to, but not including, `end`. An empty `end` is no bound.
struct RowRange {
  static RowRange Of(absl::string_view row);

  bool empty() const { return !end.empty() && end <= begin; }
  bool is_one_row() const;
  RowRange Intersect(const RowRange& other) const;

  std::string begin;
  std::string end;
};

// Walks the heads of one family's rows in a range, in either direction.
class HeadSource {
 public:
  HeadSource(Store& store, const Snapshot* snapshot, uint64_t data_id, bool reversed);

  // Goes to the first row of `range` in the direction of travel.
  void Open(const RowRange& range);

  bool valid() const { return valid_; }
  // Valid until the source moves.
  absl::string_view row() const { return row_; }
  Head head() const { return Head::Decode(value_); }
  absl::string_view encoded_head() const { return value_; }
  absl::Status status() const;

  void Next() {
    if (!cursor_) {
      valid_ = false;
      return;
    }
    reversed_ ? cursor_->Previous() : cursor_->Next();
    Load();
  }
  // Moves on to `row` or, if it does not exist, to the first beyond it. Never moves back.
  void Seek(absl::string_view row);
  void Close() { valid_ = false; }

 private:
  void Load() {
    valid_ = cursor_->valid();
    if (!valid_) return;
    row_ = cursor_->key();
    row_.remove_prefix(kSpacePrefixBytes);
    value_ = cursor_->value();
  }

  Store& store_;
  const Snapshot* snapshot_;
  uint64_t data_id_;
  bool reversed_;
  RunKeys keys_;

  bool valid_ = false;
  absl::string_view row_;
  absl::string_view value_;

  // One row is fetched without a cursor, which is much quicker.
  std::optional<Cursor> cursor_;
  std::string fetched_;
  absl::Status fetch_status_;
};

}  // namespace hivebase::engine
