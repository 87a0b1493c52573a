// One SELECT's GROUP BY and aggregates.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "mapping/binder/expression_binder.h"

namespace hivebase::hive {

// Expressions are first bound over the rows before grouping, with a new column for each aggregate,
// and then regrouped: each part that is a key is replaced with the key's column.
class Grouping {
 public:
  Grouping(Binder& binder, const Scope& input);

  // `positions` are what GROUP BY 1, 2 stands for.
  absl::Status BindKeys(const ast::GroupBy& group_by,
                        const std::vector<const ast::Expr*>& positions);

  // Binds a call of an aggregate, or of grouping().
  absl::StatusOr<ScalarPtr> Bind(const ast::Expr& call);
  // GROUPING__ID
  absl::StatusOr<ScalarPtr> Id() const;

  // Whether rows are grouped, which is known once all aggregates are bound.
  bool active() const { return !step_.keys.empty() || !step_.calls.empty(); }
  bool IsKeyOrAggregate(const ScalarPtr& scalar) const;

  // Fails if a column of the input is left over.
  absl::StatusOr<ScalarPtr> Regroup(const ScalarPtr& scalar, size_t offset) const;
  absl::Status Regroup(Scalars& scalars, size_t offset) const;

  // Returns `input` grouped. A correlated subquery is also grouped by its domain.
  PlanPtr Apply(PlanPtr input, Correlation* correlation);

 private:
  absl::StatusOr<ScalarPtr> BindKey(const ast::Expr& key,
                                    const std::vector<const ast::Expr*>& positions) const;
  absl::Status BindSets(const ast::GroupBy& group_by,
                        const std::vector<const ast::Expr*>& positions);
  absl::StatusOr<ScalarPtr> BindGroupingBits(const ast::Expr& call) const;
  // Returns the bit of GROUPING__ID that is set if a row is not grouped by `key`, or -1.
  int BitOf(const ScalarPtr& key) const;
  std::shared_ptr<Batch> GrandTotal() const;

  Binder& binder_;
  const Scope& input_;
  ColumnSet input_columns_;
  step::Aggregate step_;
  Scalars key_columns_;
  Substitutions keys_;
  ScalarPtr id_;
  Scalars call_columns_;
  absl::flat_hash_map<std::string, std::vector<size_t>> calls_by_name_;
};

}  // namespace hivebase::hive
