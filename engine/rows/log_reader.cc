#include "engine/rows/log_reader.h"

#include <optional>

#include "engine/base/status_macros.h"

namespace hivebase::engine {

absl::Status MissingRun() {
  return absl::DataLossError("the store is corrupt: part of a row is missing");
}

absl::Status LogReader::Read(RunKeys& keys, absl::string_view row, uint64_t count,
                             std::vector<StoredCell>& cells) {
  while (spaces_.size() < count) spaces_.emplace_back(store_, snapshot_);
  for (uint64_t i = 0; i < count; ++i) {
    ASSIGN_OR_RETURN(const std::optional<absl::string_view> run, spaces_[i].Find(keys.Log(row, i)));
    if (!run) return MissingRun();
    DecodeRun(*run, cells);
  }
  return absl::OkStatus();
}

}  // namespace hivebase::engine
