// The cells in an HFile's data blocks, in each DATA_BLOCK_ENCODING.

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "engine/hfile/byte_cursor.h"
#include "engine/hfile/tag_dictionary.h"
#include "hivebase/cell.h"

namespace hivebase::engine {

// What follows each value, which the file info tells.
struct CellLayout {
  bool has_tags = false;
  bool compresses_tags = false;
  bool has_sequence = false;
};

// Fails with an InvalidArgument or Unimplemented that names no place.
class CellDecoder {
 public:
  explicit CellDecoder(CellLayout layout = {}) : layout_(layout) {}

  // `payload` must stay until the next call.
  absl::Status StartBlock(absl::string_view payload, bool encoded);
  bool AtEndOfBlock() const { return in_.empty(); }

  // Returns a cell whose key stays valid through the next call, and whose value through the block.
  absl::StatusOr<const CellView*> Next();

 private:
  // The values are HBase's ids.
  enum class Encoding : uint16_t { kNone = 0, kPrefix = 2, kDiff, kFastDiff, kRowIndexV1 = 7 };

  struct Fields {
    absl::string_view key;
    absl::string_view value;
    absl::string_view tags;
  };

  Fields ReadPlain();
  Fields ReadDelta();
  // Each builds `key` and returns the value.
  absl::string_view ReadPrefix(std::string& key);
  absl::string_view ReadDiff(std::string& key);
  absl::string_view ReadFastDiff(std::string& key);

  void CopyCommonPrefix(uint64_t size, std::string& key);
  void ReadRowAndColumn(uint64_t key_size, std::string& key);

  CellLayout layout_;
  Encoding encoding_ = Encoding::kNone;
  ByteCursor in_;
  TagDictionary tag_dictionary_;

  // The current cell and the last take turns.
  std::array<std::string, 2> keys_;
  std::array<CellView, 2> cells_;
  size_t turn_ = 0;
  // What deltas refer to. The key is empty at the start of a block.
  absl::string_view previous_key_;
  CellView previous_;
};

}  // namespace hivebase::engine
