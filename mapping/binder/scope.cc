#include "mapping/binder/scope.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_join.h"
#include "mapping/binder/errors.h"

namespace hivebase::hive {
namespace {

constexpr size_t kMaxListedColumns = 40;

}  // namespace

std::string NamedColumn::Label() const {
  return table.empty() ? name : absl::StrCat(table, ".", name);
}

Scope::Scope(std::vector<NamedColumn> columns) {
  for (NamedColumn& column : columns) Add(std::move(column));
}

Scalars Scope::Values() const {
  Scalars values;
  for (const NamedColumn& column : columns_) values.push_back(column.value);
  return values;
}

std::vector<std::string> Scope::Names() const {
  std::vector<std::string> names;
  names.reserve(columns_.size());
  for (const NamedColumn& column : columns_) names.push_back(column.name);
  return names;
}

void Scope::Add(NamedColumn column) {
  by_name_[column.name].push_back(columns_.size());
  if (!column.table.empty()) tables_.insert(column.table);
  columns_.push_back(std::move(column));
}

absl::StatusOr<const NamedColumn*> Scope::Find(absl::string_view table,
                                               absl::string_view name) const {
  const auto entry = by_name_.find(name);
  const NamedColumn* found = nullptr;
  if (entry == by_name_.end()) return found;
  for (const size_t index : entry->second) {
    const NamedColumn& column = columns_[index];
    if (!table.empty() && column.table != table) continue;
    // Of a subquery's columns with one name, Hive takes the first.
    if (found == nullptr) found = &column;
    if (found->table == column.table || found->value == column.value) continue;
    return SemanticError("Column ", name, " Found in more than One Tables/Subqueries; write ",
                         found->Label(), " or ", column.Label());
  }
  return found;
}

absl::Status Scope::UnknownColumn(absl::string_view name) const {
  std::vector<std::string> names = Names();
  const std::string suggestion = DidYouMean(name, names);
  if (names.size() > kMaxListedColumns) {
    names.resize(kMaxListedColumns);
    names.emplace_back("...");
  }
  return SemanticError(10004, "Invalid table alias or column reference '", name,
                       "': (possible column names are: ", absl::StrJoin(names, ", "), ")",
                       suggestion);
}

}  // namespace hivebase::hive
