// Get, Mutate and Multi.

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/catalog/names.h"
#include "engine/controls/controls.h"
#include "engine/engine.h"
#include "frontends/server/hbase_rpc/call.h"
#include "frontends/server/hbase_rpc/exceptions.h"
#include "frontends/server/hbase_rpc/nonces.h"
#include "frontends/server/hbase_rpc/region_tables.h"
#include "frontends/server/hbase_rpc/requests.h"
#include "frontends/server/hbase_rpc/system_tables.h"

namespace hivebase::server::rpc {
namespace {

absl::Status RunGet(Call& call, const Table& table, const pb::Get& message, pb::Result& out) {
  ASSIGN_OR_RETURN(const Get get, ReadGet(message));
  message.existence_only() ? out.set_exists(false) : out.set_stale(false);
  const auto write = [&](std::span<const CellView> cells) {
    message.existence_only() ? out.set_exists(true) : WriteResult(call, cells, out);
  };
  if (!engine::IsSystemTable(table.name())) return table.View(get.row, get, std::cref(write));
  Scan scan;
  static_cast<Query&>(scan) = get;
  scan.WithStartRow(get.row).WithStopRow(get.row, true);
  ASSIGN_OR_RETURN(const std::vector<Result> rows,
                   ReadSystemTable(call.server, table.name(), scan));
  if (!rows.empty()) write(ViewsOf(rows.front()));
  return absl::OkStatus();
}

absl::StatusOr<const Table*> TableToWrite(Call& call, const pb::RegionSpecifier& region) {
  ASSIGN_OR_RETURN(const Table* table, call.tables.Open(region));
  if (engine::IsSystemTable(table->name()))
    return absl::UnimplementedError(absl::StrCat(table->name(), " is read-only in Hivebase"));
  return table;
}

bool ReadsItsRow(const pb::Mutation& message) {
  return message.mutate_type() == pb::Mutation::INCREMENT ||
         message.mutate_type() == pb::Mutation::APPEND;
}

uint64_t NonceOf(const pb::Mutation& message) { return ReadsItsRow(message) ? message.nonce() : 0; }

// `condition` may be null.
absl::StatusOr<CheckAndMutateResult> MutateAtomically(const Table& table,
                                                      const pb::Condition* condition,
                                                      std::span<const Mutation> mutations) {
  if (condition != nullptr) {
    ASSIGN_OR_RETURN(const Condition parsed, ReadCondition(*condition));
    return table.CheckAndMutate(parsed, mutations);
  }
  ASSIGN_OR_RETURN(Result result, table.MutateRow(mutations));
  return CheckAndMutateResult{true, std::move(result)};
}

absl::Status GetRow(Call& call, const pb::GetRequest& request, pb::ResultResponse& reply) {
  ASSIGN_OR_RETURN(const Table* table, call.tables.Open(request.region()));
  return RunGet(call, *table, request.get(), *reply.mutable_result());
}

// Writes puts straight from the request, all or none. Returns nothing if `take` finds anything
// else there.
template <typename TakePuts>
std::optional<absl::Status> PutPlainly(Call& call, const pb::RegionSpecifier& region,
                                       size_t expected_cells, TakePuts take) {
  constexpr size_t kSmallestKeyValue = 24;
  constexpr size_t kUsualCells = 12;
  absl::string_view block = call.request_cells;
  std::vector<CellView> cells;
  cells.reserve(std::max(kUsualCells, std::min(expected_cells, block.size() / kSmallestKeyValue)));
  if (!take(block, cells)) return std::nullopt;
  ASSIGN_OR_RETURN(const Table* table, TableToWrite(call, region));
  RETURN_IF_ERROR(table->PutCells(cells));
  call.request_cells = block;
  return absl::OkStatus();
}

absl::Status Mutate(Call& call, const pb::MutateRequest& request, pb::ResultResponse& reply) {
  const pb::Mutation& message = request.mutation();
  const auto take = [&](auto& block, auto& cells) { return TakePlainPut(block, message, cells); };
  if (!request.has_condition()) {
    reply.set_processed(true);
    if (auto status = PutPlainly(call, request.region(), message.associated_cell_count(), take))
      return *status;
  }
  ASSIGN_OR_RETURN(const Table* table, TableToWrite(call, request.region()));
  ASSIGN_OR_RETURN(const Mutation mutation, ReadMutation(call, message));
  const auto apply = [&] {
    return MutateAtomically(*table, request.has_condition() ? &request.condition() : nullptr,
                            {&mutation, 1});
  };
  ASSIGN_OR_RETURN(const CheckAndMutateResult outcome,
                   call.nonces.Once({request.nonce_group(), NonceOf(message)}, apply));
  reply.set_processed(outcome.success);
  if (!outcome.result.empty())
    WriteResult(call, WantsResult(message) ? outcome.result : Result{}, *reply.mutable_result());
  return absl::OkStatus();
}

void WriteException(const absl::Status& status, pb::Pair& out) {
  const JavaException exception = ToJavaException(status);
  out.set_name(exception.class_name);
  out.set_value(exception.stack_trace);
}

// The actions of a Multi that are for one region.
class RegionBatch {
 public:
  // Reads every mutation at once, as even those of a region that fails take cells from the block.
  RegionBatch(Call& call, const pb::RegionAction& request, uint64_t nonce_group,
              pb::RegionActionResult& reply)
      : call_(call), request_(request), nonce_group_(nonce_group), reply_(reply) {
    mutations_.reserve(request.action_size());
    for (const pb::Action& action : request.action()) {
      if (!action.has_mutation()) continue;
      absl::StatusOr<Mutation> mutation = ReadMutation(call, action.mutation());
      unreadable_.Update(mutation.status());
      if (!mutation.ok()) continue;
      mutations_.push_back(*std::move(mutation));
      actions_.push_back(&action);
    }
  }

  absl::Status RunAtomically(const pb::Condition* condition) {
    RETURN_IF_ERROR(unreadable_);
    if (std::ssize(actions_) != request_.action_size())
      return absl::InvalidArgumentError("an atomic batch can hold only mutations");
    ASSIGN_OR_RETURN(const Table* table, TableToWrite(call_, request_.region()));
    Nonce nonce{nonce_group_, 0};  // Its increments and appends share one.
    for (const pb::Action* action : actions_)
      nonce.second = std::max(nonce.second, NonceOf(action->mutation()));
    const auto apply = [&] { return MutateAtomically(*table, condition, mutations_); };
    ASSIGN_OR_RETURN(const CheckAndMutateResult outcome, call_.nonces.Once(nonce, apply));
    reply_.set_processed(outcome.success);
    // These are answered by position, and the first carries the result of them all. Clients before
    // 2.4 look at `processed` only if there is none.
    for (size_t i = 0; i < actions_.size(); ++i) {
      pb::ResultOrException& out = AddAnswer(i);
      if (i == 0 && !outcome.result.empty())
        WriteResult(call_, outcome.result, *out.mutable_result());
    }
    return absl::OkStatus();
  }

  // As in HBase, a get waits for the increments and appends before it, and for what precedes those,
  // but not for other puts and deletes.
  absl::Status RunEachAlone() {
    RETURN_IF_ERROR(unreadable_);
    ASSIGN_OR_RETURN(const Table* opened, call_.tables.Open(request_.region()));
    const Table table = *opened;
    size_t seen = 0;
    for (const pb::Action& action : request_.action()) {
      if (!action.has_mutation()) {
        AnswerGet(table, action);
        continue;
      }
      if (ReadsItsRow(action.mutation())) {
        ApplyUpTo(seen);
        Answer(action, ApplyOnce(mutations_[applied_++], action.mutation().nonce()));
      }
      ++seen;
    }
    ApplyUpTo(seen);
    return absl::OkStatus();
  }

 private:
  void AnswerGet(const Table& table, const pb::Action& action) {
    pb::ResultOrException& out = AddAnswer(action.index());
    const absl::Status status = action.has_get()
                                    ? RunGet(call_, table, action.get(), *out.mutable_result())
                                    : RefuseCoprocessor();
    if (status.ok()) return;
    out.clear_result();
    WriteException(status, *out.mutable_exception());
  }

  absl::StatusOr<Result> ApplyOnce(const Mutation& mutation, uint64_t nonce) {
    ASSIGN_OR_RETURN(const Table* table, TableToWrite(call_, request_.region()));
    const auto apply = [&] { return MutateAtomically(*table, nullptr, {&mutation, 1}); };
    ASSIGN_OR_RETURN(CheckAndMutateResult outcome, call_.nonces.Once({nonce_group_, nonce}, apply));
    return std::move(outcome.result);
  }

  void ApplyUpTo(size_t end) {
    if (applied_ == end) return;
    const auto group = std::span(mutations_).subspan(applied_, end - applied_);
    const absl::StatusOr<const Table*> table = TableToWrite(call_, request_.region());
    const auto outcomes = table.ok()
                              ? (*table)->Batch(group)
                              : std::vector<absl::StatusOr<Result>>(group.size(), table.status());
    for (const absl::StatusOr<Result>& outcome : outcomes) Answer(*actions_[applied_++], outcome);
  }

  pb::ResultOrException& AddAnswer(uint32_t index) {
    pb::ResultOrException& out = *reply_.add_result_or_exception();
    out.set_index(index);
    return out;
  }

  void Answer(const pb::Action& action, const absl::StatusOr<Result>& outcome) {
    pb::ResultOrException& out = AddAnswer(action.index());
    if (!outcome.ok()) return WriteException(outcome.status(), *out.mutable_exception());
    pb::Result& result = *out.mutable_result();
    if (!outcome->empty() && WantsResult(action.mutation())) WriteResult(call_, *outcome, result);
  }

  Call& call_;
  const pb::RegionAction& request_;
  const uint64_t nonce_group_;
  pb::RegionActionResult& reply_;
  absl::Status unreadable_;
  std::vector<Mutation> mutations_;
  std::vector<const pb::Action*> actions_;  // Of the mutations.
  size_t applied_ = 0;
};

// If this fails nothing has changed, and the general way gives each action its own outcome.
bool TryPlainBatch(Call& call, const pb::RegionAction& request, pb::RegionActionResult& reply) {
  const auto& actions = request.action();
  // A second way would show a test's faults, and its record, each row twice.
  if (actions.empty() || call.server.database.engine().controls().gate().watching()) return false;
  size_t count = 0;
  for (const pb::Action& action : actions) count += action.mutation().associated_cell_count();
  const auto take = [&](auto& block, auto& cells) {
    return std::ranges::all_of(actions, [&](const pb::Action& action) {
      return TakePlainPut(block, action.mutation(), cells);
    });
  };
  if (PutPlainly(call, request.region(), count, take) != absl::OkStatus()) return false;
  for (const pb::Action& action : actions) {
    pb::ResultOrException& out = *reply.add_result_or_exception();
    out.set_index(action.index());
    out.mutable_result();
  }
  return true;
}

absl::Status Multi(Call& call, const pb::MultiRequest& request, pb::MultiResponse& reply) {
  for (const pb::RegionAction& action : request.region_action()) {
    pb::RegionActionResult& result = *reply.add_region_action_result();
    const pb::Condition* condition = action.has_condition()    ? &action.condition()
                                     : request.has_condition() ? &request.condition()
                                                               : nullptr;
    const bool is_atomic = action.atomic() || condition != nullptr;
    if (!is_atomic && TryPlainBatch(call, action, result)) continue;
    RegionBatch batch(call, action, request.nonce_group(), result);
    const absl::Status status = is_atomic ? batch.RunAtomically(condition) : batch.RunEachAlone();
    if (!status.ok()) WriteException(status, *result.mutable_exception());
    if (result.has_processed()) reply.set_processed(result.processed());
  }
  return absl::OkStatus();
}

constexpr Method kRowMethods[] = {
    {"Get", Frequent<GetRow>, /*is_quick=*/true},
    {"Multi", Typed<Multi>},
    {"Mutate", Frequent<Mutate>, /*is_quick=*/true},
};

}  // namespace

std::span<const Method> RowMethods() { return kRowMethods; }

}  // namespace hivebase::server::rpc
