// Sorting more data than fits in memory.

#pragma once

#include <cstddef>
#include <memory>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace hivebase::engine {

// Sorts entries by the unsigned bytes of their keys; equal keys keep the order they were added in.
// Past the memory limit it spills to unnamed files in $TMPDIR, which even a crash leaves no trace
// of. For one thread at a time.
class ExternalSorter {
 public:
  static constexpr size_t kDefaultMemoryLimit = size_t{64} << 20;

  struct Entry {
    absl::string_view key;
    absl::string_view value;
  };

  // Allocates only as entries come.
  explicit ExternalSorter(size_t memory_limit = kDefaultMemoryLimit);
  ExternalSorter(ExternalSorter&&) noexcept;
  ExternalSorter& operator=(ExternalSorter&&) noexcept;
  ~ExternalSorter();

  // Must not follow Next. A key or value may have up to 4 GB.
  absl::Status Add(absl::string_view key, absl::string_view value);

  // Returns the next entry in order, valid until the next call; then null.
  absl::StatusOr<const Entry*> Next();

  // Makes Next start again.
  void Rewind();
  // Drops the entries, and keeps their memory for new ones.
  void Clear();

 private:
  class State;

  std::unique_ptr<State> state_;
};

}  // namespace hivebase::engine
