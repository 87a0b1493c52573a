#include "mapping/binder/grouping.h"

#include <algorithm>
#include <utility>

#include "engine/base/status_macros.h"
#include "mapping/binder/calls.h"
#include "mapping/binder/errors.h"
#include "mapping/binder/ordering.h"
#include "mapping/planner/conditions.h"

namespace hivebase::hive {
namespace {

// GROUPING__ID has a bit for each key, and a CUBE a set for each value of it.
constexpr size_t kMaxGroupingSetKeys = 63;
constexpr size_t kMaxCubeKeys = 16;

int64_t LowBits(size_t count) { return static_cast<int64_t>((uint64_t{1} << count) - 1); }

ScalarPtr BigIntScalar(int64_t value) { return ConstantScalar(value, Type(TypeKind::kBigInt)); }

absl::Status NotAKey(absl::string_view name) {
  return SemanticError(10025, "Expression not in GROUP BY key '", name,
                       "'; add it to GROUP BY, or aggregate it");
}

// Finds each `column = constant` that all the rows of `plan` have passed.
void CollectPinnedColumns(const Plan& plan, const StatementContext& context,
                          Substitutions& pinned) {
  const auto* filter = std::get_if<step::Filter>(&plan.step);
  for (const ScalarPtr& condition : filter != nullptr ? filter->conditions : Scalars()) {
    const std::optional<ColumnCondition> test = AsColumnCondition(*condition, context);
    if (!test || test->op != ColumnCondition::Op::kEqual) continue;
    const ScalarPtr column = ComparedColumn(*condition);
    pinned[column] = ConstantScalar(test->constant, column->type());
  }
  const auto* join = std::get_if<step::Join>(&plan.step);
  if (join != nullptr && join->kind != JoinKind::kInner) return;
  for (const PlanPtr& input : plan.inputs) CollectPinnedColumns(*input, context, pinned);
}

// Hive puts the constant in place of a key that WHERE pins to one, even where a set lacks the key.
void PinKeys(const Plan& input, const StatementContext& context, Substitutions& keys) {
  Substitutions pinned;
  CollectPinnedColumns(input, context, pinned);
  for (auto& [key, column] : keys) {
    const absl::StatusOr<ScalarPtr> value = Substitute(key, pinned, context);
    if (!value.ok() || !(*value)->is_constant() || (*value)->type() != key->type()) continue;
    column = *value;
    context.note(absl::StrCat("WHERE fixes the grouping key ", DescribeScalar(*key),
                              ", so Hive shows its value in the totals too, in place of NULL. "
                              "GROUPING__ID tells the totals apart."));
  }
}

}  // namespace

Grouping::Grouping(Binder& binder, const Scope& input) : binder_(binder), input_(input) {
  CollectColumns(input.Values(), input_columns_);
}

absl::StatusOr<ScalarPtr> Grouping::BindKey(const ast::Expr& key,
                                            const std::vector<const ast::Expr*>& positions) const {
  const std::optional<int64_t> position =
      PositionIn(key, "hive.groupby.position.alias", binder_.context());
  if (!position) return BindScalar(key, {binder_, input_});
  if (*position < 1 || *position > std::ssize(positions)) {
    return SemanticErrorAt(key.offset, 10220,
                           "Invalid position alias in Group By: the select list has ",
                           positions.size(), " item(s)");
  }
  return BindScalar(*positions[*position - 1], {binder_, input_});
}

absl::Status Grouping::BindKeys(const ast::GroupBy& group_by,
                                const std::vector<const ast::Expr*>& positions) {
  for (const ast::Expr& expression : group_by.keys) {
    ASSIGN_OR_RETURN(const ScalarPtr key, BindKey(expression, positions));
    if (keys_.contains(key)) continue;
    step_.keys.push_back(key);
    key_columns_.push_back(binder_.NewColumn(DescribeScalar(*key), key->type()));
    keys_[key] = key_columns_.back();
  }
  if (group_by.kind == ast::GroupBy::Kind::kPlain) return absl::OkStatus();
  id_ = binder_.NewColumn("grouping__id", Type(TypeKind::kBigInt));
  RETURN_IF_ERROR(BindSets(group_by, positions));
  std::vector<int64_t>& ids = step_.grouping_ids;
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  if (ids.empty() || ids[0] == LowBits(step_.keys.size())) {
    return SemanticError(10211, "Empty grouping sets not allowed");
  }
  return absl::OkStatus();
}

absl::Status Grouping::BindSets(const ast::GroupBy& group_by,
                                const std::vector<const ast::Expr*>& positions) {
  const size_t keys = step_.keys.size();
  const bool cube = group_by.kind == ast::GroupBy::Kind::kCube;
  if (const size_t limit = cube ? kMaxCubeKeys : kMaxGroupingSetKeys; keys > limit) {
    return SemanticError(cube ? "A CUBE" : "Grouping sets", " can have at most ", limit, " keys");
  }
  for (int64_t id = 0; cube && id <= LowBits(keys); ++id) step_.grouping_ids.push_back(id);
  for (size_t i = 0; group_by.kind == ast::GroupBy::Kind::kRollup && i <= keys; ++i) {
    step_.grouping_ids.push_back(LowBits(i));
  }
  for (const std::vector<ast::Expr>& set : group_by.sets) {
    int64_t& id = step_.grouping_ids.emplace_back(LowBits(keys));
    for (const ast::Expr& expression : set) {
      ASSIGN_OR_RETURN(const ScalarPtr key, BindKey(expression, positions));
      if (BitOf(key) < 0) {
        return SemanticErrorAt(expression.offset, 10213,
                               "Grouping sets expression is not in GROUP BY key");
      }
      id &= ~(int64_t{1} << BitOf(key));
    }
  }
  return absl::OkStatus();
}

int Grouping::BitOf(const ScalarPtr& key) const {
  const auto found =
      std::ranges::find_if(step_.keys, [&](const ScalarPtr& k) { return SameScalar()(k, key); });
  return static_cast<int>(step_.keys.end() - found) - 1;
}

absl::StatusOr<ScalarPtr> Grouping::Bind(const ast::Expr& call) {
  if (call.text == "grouping") return BindGroupingBits(call);
  ASSIGN_OR_RETURN(Scalars arguments, BindAggregateArguments(call, {binder_, input_}));
  const auto is_key = [&](const ScalarPtr& argument) {
    return argument->is_column() && keys_.contains(argument);
  };
  if (id_ != nullptr && std::ranges::any_of(arguments, is_key)) {
    return SemanticError(
        10210,
        "Grouping sets aggregations (with rollups or cubes) are not allowed if "
        "aggregation function parameters overlap with the aggregation functions columns; aggregate "
        "an expression of the key, such as x + 0");
  }
  std::string name = absl::StrCat(call.text, "(", call.distinct ? "DISTINCT " : "",
                                  arguments.empty() ? "*" : DescribeScalars(arguments), ")");
  ASSIGN_OR_RETURN(BoundAggregate function,
                   BindAggregate({call.text, CheckedExpressions(arguments), call.distinct}));
  ASSIGN_OR_RETURN(arguments,
                   CastArguments(std::move(arguments), function.argument_types, binder_.context()));
  std::vector<size_t>& namesakes = calls_by_name_[name];
  for (const size_t i : namesakes) {
    if (std::ranges::equal(step_.calls[i].arguments, arguments, SameScalar()))
      return call_columns_[i];
  }
  namesakes.push_back(call_columns_.size());
  call_columns_.push_back(binder_.NewColumn(std::move(name), function.type));
  step_.calls.push_back({std::move(function), std::move(arguments)});
  return call_columns_.back();
}

absl::StatusOr<ScalarPtr> Grouping::BindGroupingBits(const ast::Expr& call) const {
  const StatementContext& context = binder_.context();
  ASSIGN_OR_RETURN(const Scalars keys, BindScalars(call.children, {binder_, input_}));
  RETURN_IF_ERROR(CheckArgumentCount("grouping", keys.size(), 1, kMaxGroupingSetKeys));
  ScalarPtr bits = BigIntScalar(0);
  for (const ScalarPtr& key : keys) {
    if (BitOf(key) < 0)
      return SemanticError(10409, "Expression in GROUPING function not present in GROUP BY");
    if (id_ == nullptr) continue;
    ASSIGN_OR_RETURN(
        ScalarPtr bit,
        CallScalar("shiftright", {id_, ConstantScalar(BitOf(key), Type(TypeKind::kInt))}, context));
    ASSIGN_OR_RETURN(bit, CallScalar("&", {bit, BigIntScalar(1)}, context));
    ASSIGN_OR_RETURN(bits, CallScalar("*", {bits, BigIntScalar(2)}, context));
    ASSIGN_OR_RETURN(bits, CallScalar("+", {bits, bit}, context));
  }
  return bits;
}

absl::StatusOr<ScalarPtr> Grouping::Id() const {
  if (id_ != nullptr) return id_;
  return SemanticError(10025,
                       "Expression not in GROUP BY key 'grouping__id'; it needs ROLLUP, CUBE or "
                       "GROUPING SETS");
}

bool Grouping::IsKeyOrAggregate(const ScalarPtr& scalar) const {
  return keys_.contains(scalar) || std::ranges::count(call_columns_, scalar) > 0;
}

absl::StatusOr<ScalarPtr> Grouping::Regroup(const ScalarPtr& scalar, size_t offset) const {
  if (!active()) return scalar;
  ASSIGN_OR_RETURN(ScalarPtr regrouped, Substitute(scalar, keys_, binder_.context()));
  const Scalar* stray =
      FindColumn(*regrouped, [&](ColumnId column) { return input_columns_.contains(column); });
  if (stray == nullptr) return regrouped;
  const auto named = std::ranges::find(input_.columns(), stray->column,
                                       [](const NamedColumn& c) { return c.value->column; });
  return AtOffset(NotAKey(named->name), offset);
}

absl::Status Grouping::Regroup(Scalars& scalars, size_t offset) const {
  for (ScalarPtr& scalar : scalars) {
    ASSIGN_OR_RETURN(scalar, Regroup(scalar, offset));
  }
  return absl::OkStatus();
}

// The group of all rows, which is there even if they are none. Null if the query has no such group.
std::shared_ptr<Batch> Grouping::GrandTotal() const {
  auto total = std::make_shared<Batch>(Batch{.rows = 1});
  if (step_.keys.empty()) return total;
  if (id_ == nullptr || step_.grouping_ids.back() != LowBits(step_.keys.size())) return nullptr;
  for (const ScalarPtr& key : step_.keys) total->columns.push_back(NullColumn(key->type(), 1));
  auto id = std::make_shared<Column>(id_->type());
  id->AppendInt64(step_.grouping_ids.back());
  total->columns.push_back(std::move(id));
  return total;
}

PlanPtr Grouping::Apply(PlanPtr input, Correlation* correlation) {
  if (!active()) return input;
  if (id_ != nullptr) PinKeys(*input, binder_.context(), keys_);
  step::Aggregate aggregate = step_;
  Scalars added;
  if (correlation == nullptr || correlation->keys.empty()) {
    aggregate.standing_groups = GrandTotal();
  } else {
    if (aggregate.keys.empty()) aggregate.standing_groups = correlation->domain;
    aggregate.keys.insert(aggregate.keys.begin(), correlation->keys.begin(),
                          correlation->keys.end());
    added = correlation->keys = binder_.NewColumnsLike(correlation->keys);
  }
  added.insert(added.end(), key_columns_.begin(), key_columns_.end());
  if (id_ != nullptr) added.push_back(id_);
  added.insert(added.end(), call_columns_.begin(), call_columns_.end());
  return MakePlan(std::move(aggregate), std::move(added), std::move(input));
}

}  // namespace hivebase::hive
