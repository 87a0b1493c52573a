// The columns that names can refer to.

#pragma once

#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/container/inlined_vector.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "mapping/planner/scalar.h"

namespace hivebase::hive {

struct NamedColumn {
  // As a result's header has it.
  std::string Label() const;

  std::string table;  // Empty if it cannot be qualified.
  std::string name;
  ScalarPtr value;
  bool in_star = true;  // Not so the second of two columns that JOIN USING equates.
};

class Scope {
 public:
  Scope() = default;
  explicit Scope(std::vector<NamedColumn> columns);

  const std::vector<NamedColumn>& columns() const { return columns_; }
  const absl::flat_hash_set<std::string>& tables() const { return tables_; }
  Scalars Values() const;
  std::vector<std::string> Names() const;

  void Add(NamedColumn column);

  // An empty `table` is any. Returns null if there is no such column, and fails if there are
  // several.
  absl::StatusOr<const NamedColumn*> Find(absl::string_view table, absl::string_view name) const;

  // Hive's error for a name that is none of these.
  absl::Status UnknownColumn(absl::string_view name) const;

 private:
  std::vector<NamedColumn> columns_;
  absl::flat_hash_map<std::string, absl::InlinedVector<size_t, 1>> by_name_;
  absl::flat_hash_set<std::string> tables_;
};

}  // namespace hivebase::hive
