// A checked mapping, with all that reading and writing need worked out once.

#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "hivebase/column_mapping.h"
#include "hivebase/query.h"
#include "mapping/codecs/value_codec.h"

namespace hivebase::hive {

inline constexpr absl::string_view kColumnsMapping = "hbase.columns.mapping";

class RowEncoder;

struct MappingPlan {
  // `extended_booleans` is the session's hive.lazysimple.extended_boolean_literal.
  static absl::StatusOr<std::shared_ptr<const MappingPlan>> Make(std::vector<Field> columns,
                                                                 absl::string_view mapping,
                                                                 const Properties& properties,
                                                                 bool extended_booleans = false);

  // What a read of these columns asks HBase for, as in Query::columns. None if they have no cells.
  std::map<std::string, std::set<std::string>> CellsOf(std::span<const size_t> wanted) const;
  std::vector<size_t> AllColumns() const;

  // The error for a codec of `column` that is not supported, and what would work.
  absl::Status NoBinaryStorage(size_t column, const ValueCodec& codec) const;

  // These four have an element for each column.
  std::vector<Field> columns;
  std::vector<MappingEntry> entries;
  std::vector<ValueCodec> codecs;  // Of a family or prefix map, for its values.
  std::vector<std::optional<ValueCodec>> qualifier_codecs;

  // If an entry is repeated, the last one.
  size_t key_column = 0;
  std::optional<size_t> timestamp_column;
  bool implicit_key = false;
  // The kCell columns, by family, qualifier and position.
  std::vector<size_t> cell_order;
  // CellsOf every column.
  Query all_cells;

  bool hides_prefixes = false;
  std::optional<int64_t> put_timestamp;
  std::optional<int> scan_batch;

  // What every row that is read fails with. Hive accepts such a table at CREATE.
  absl::Status read_error;

  // See BorrowedEncoder.
  mutable std::mutex spare_encoder_mutex;
  mutable std::shared_ptr<RowEncoder> spare_encoder;
};

}  // namespace hivebase::hive
