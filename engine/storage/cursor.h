#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace hivebase::engine {

class Snapshot;
class Store;

// Walks the keys in [begin, end), which are all history or none. It starts nowhere: seek first. The
// key and value are valid until it moves.
class Cursor {
 public:
  // A null `snapshot` reads the store as it is now, though a long walk may see later writes.
  Cursor(Store& store, const Snapshot* snapshot, std::string begin, std::string end);
  // Covers the keys that start with `prefix`.
  Cursor(Store& store, const Snapshot* snapshot, const std::string& prefix);
  Cursor(Cursor&&) noexcept;
  Cursor& operator=(Cursor&&) noexcept;
  ~Cursor();

  void SeekToFirst();
  void SeekToLast();
  void SeekAtOrAfter(absl::string_view key);
  void SeekAtOrBefore(absl::string_view key);
  void Next();
  void Previous();

  // False at either end, and after an error.
  bool valid() const { return valid_; }
  absl::string_view key() const { return key_; }
  absl::string_view value() const { return value_; }
  absl::Status status() const;

 private:
  struct State;

  void Load();
  void SpareTheCache();

  std::unique_ptr<State> state_;
  size_t bytes_walked_ = 0;
  bool valid_ = false;
  absl::string_view key_;
  absl::string_view value_;
};

}  // namespace hivebase::engine
