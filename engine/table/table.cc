#include "hivebase/table.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/base/status_macros.h"
#include "engine/catalog/catalog.h"
#include "engine/controls/controls.h"
#include "engine/engine.h"
#include "engine/read/plain_get.h"
#include "engine/read/table_scanner.h"
#include "engine/write/mutations.h"
#include "hivebase/bytes.h"
#include "hivebase/errors.h"

namespace hivebase {
namespace {

using engine::MutationWriter;
using engine::WriteSet;

Result Sorted(Result result) {
  std::ranges::stable_sort(result.cells, {},
                           [](const Cell& cell) { return std::tie(cell.family, cell.qualifier); });
  return result;
}

absl::Status CheckAllOfRow(std::span<const Mutation> mutations, const std::string& row,
                           Exception exception) {
  for (const Mutation& mutation : mutations) {
    if (RowOf(mutation) == row) continue;
    return MakeError(exception,
                     absl::StrCat("Action's getRow must match: ", ToStringBinary(RowOf(mutation)),
                                  " is not ", ToStringBinary(row)));
  }
  return absl::OkStatus();
}

Operation OperationOf(const Put& /*put*/) { return Operation::kPut; }
Operation OperationOf(const Delete& /*deletion*/) { return Operation::kDelete; }
Operation OperationOf(const Increment& /*increment*/) { return Operation::kIncrement; }
Operation OperationOf(const Append& /*append*/) { return Operation::kAppend; }

template <typename Request>
absl::Status Admit(engine::RequestGate& gate, const std::string& table, const Request& request) {
  if constexpr (std::is_same_v<Request, Mutation>) {
    return std::visit([&](const auto& mutation) { return Admit(gate, table, mutation); }, request);
  } else {
    return gate.Admit(OperationOf(request), table, request.row);
  }
}

// Admits each of `requests`, until one fails.
template <typename Request>
absl::Status AdmitAll(engine::Engine& engine, const std::string& table,
                      std::span<const Request> requests) {
  engine::RequestGate& gate = engine.controls().gate();
  for (size_t i = 0; i < requests.size() && gate.watching(); ++i) {
    if constexpr (std::is_same_v<Request, CellView>) {
      const CellView& cell = requests[i];
      if (i > 0 && requests[i - 1].row == cell.row) continue;
      RETURN_IF_ERROR(gate.Admit(cell.type == CellType::kPut ? Operation::kPut : Operation::kDelete,
                                 table, cell.row));
    } else {
      RETURN_IF_ERROR(Admit(gate, table, requests[i]));
    }
  }
  return absl::OkStatus();
}

template <typename Request>
absl::StatusOr<Result> Mutate(engine::Engine& engine, const std::string& table,
                              const NoteHandler& note, std::span<const Request> requests) {
  RETURN_IF_ERROR(AdmitAll(engine, table, requests));
  Result result;
  RETURN_IF_ERROR(
      WriteAtomically(engine, table, note, [&](WriteSet& writes, const NoteHandler& explain) {
        result = {};
        const MutationWriter writer{writes, &result, explain};
        for (const Request& request : requests) {
          if constexpr (std::is_same_v<Request, Mutation>) {
            RETURN_IF_ERROR(std::visit(writer, request));
          } else {
            RETURN_IF_ERROR(writer(request));
          }
        }
        return absl::OkStatus();
      }));
  return Sorted(std::move(result));
}

bool ReadsItsRow(const Mutation& mutation) {
  return std::holds_alternative<Increment>(mutation) || std::holds_alternative<Append>(mutation);
}

}  // namespace

Table::Table(engine::Engine& engine, std::string name) : engine_(&engine), name_(std::move(name)) {}

Table Table::WithNotes(NoteHandler handler) const {
  Table table = *this;
  table.note_ = std::move(handler);
  return table;
}

absl::Status Table::View(absl::string_view row, const Query& query,
                         const std::function<void(std::span<const CellView>)>& use) const {
  RETURN_IF_ERROR(engine_->controls().gate().Admit(Operation::kGet, name_, row));
  while (true) {
    ASSIGN_OR_RETURN(const engine::TableSchemaPtr schema, engine_->catalog().FindEnabled(name_));
    if (engine::TryPlainGet(*engine_, *schema, row, query, use)) return absl::OkStatus();
    ASSIGN_OR_RETURN(const auto scanner,
                     engine::TableScanner::OpenRow(*engine_, schema, row, query, note_));
    if (const RowView* found = scanner->Next()) use(found->cells);
    // A restore may replace the table between the look-up and the read.
    if (scanner->status().ok() || !schema->retired) return scanner->status();
  }
}

absl::StatusOr<Result> Table::Get(const hivebase::Get& get) const {
  Result result;
  RETURN_IF_ERROR(
      View(get.row, get, [&](std::span<const CellView> cells) { result = Result::From(cells); }));
  return result;
}

absl::StatusOr<bool> Table::Exists(const hivebase::Get& get) const {
  bool exists = false;
  RETURN_IF_ERROR(View(get.row, get, [&](std::span<const CellView> /*cells*/) { exists = true; }));
  return exists;
}

absl::StatusOr<ResultScanner> Table::GetScanner(const Scan& scan) const {
  RETURN_IF_ERROR(engine_->controls().gate().Admit(Operation::kScan, name_, scan.start_row));
  ASSIGN_OR_RETURN(engine::TableSchemaPtr schema, engine_->catalog().FindEnabled(name_));
  ASSIGN_OR_RETURN(auto scanner,
                   engine::TableScanner::Open(*engine_, std::move(schema), scan, note_));
  return ResultScanner(std::move(scanner));
}

absl::Status Table::Put(const hivebase::Put& put) const { return Put(std::span(&put, 1)); }

absl::Status Table::Put(std::span<const hivebase::Put> puts) const {
  return Mutate(*engine_, name_, note_, puts).status();
}

absl::Status Table::Delete(const hivebase::Delete& deletion) const {
  return Mutate(*engine_, name_, note_, std::span(&deletion, 1)).status();
}

absl::Status Table::PutCells(std::span<const CellView> cells) const {
  RETURN_IF_ERROR(AdmitAll(*engine_, name_, cells));
  return WriteAtomically(*engine_, name_, note_,
                         [&](WriteSet& writes, const NoteHandler& /*explain*/) {
                           writes.Reserve(cells.size());
                           for (const CellView& cell : cells) RETURN_IF_ERROR(writes.Add(cell));
                           return absl::OkStatus();
                         });
}

absl::StatusOr<Result> Table::Increment(const hivebase::Increment& increment) const {
  return Mutate(*engine_, name_, note_, std::span(&increment, 1));
}

absl::StatusOr<Result> Table::Append(const hivebase::Append& append) const {
  return Mutate(*engine_, name_, note_, std::span(&append, 1));
}

absl::StatusOr<int64_t> Table::IncrementColumnValue(std::string row, std::string family,
                                                    std::string qualifier, int64_t amount) const {
  ASSIGN_OR_RETURN(const Result result,
                   Increment(hivebase::Increment(std::move(row))
                                 .Add(std::move(family), std::move(qualifier), amount)));
  return FromBytes<int64_t>(result.cells.front().value).value();
}

absl::StatusOr<Result> Table::MutateRow(std::span<const Mutation> mutations) const {
  if (!mutations.empty())
    RETURN_IF_ERROR(CheckAllOfRow(mutations, RowOf(mutations.front()), Exception::kWrongRowIO));
  return Mutate(*engine_, name_, note_, mutations);
}

absl::StatusOr<CheckAndMutateResult> Table::CheckAndMutate(
    const Condition& condition, std::span<const Mutation> mutations) const {
  RETURN_IF_ERROR(CheckAllOfRow(mutations, condition.row, Exception::kDoNotRetryIO));
  RETURN_IF_ERROR(
      engine_->controls().gate().Admit(Operation::kCheckAndMutate, name_, condition.row));
  CheckAndMutateResult outcome;
  RETURN_IF_ERROR(
      WriteAtomically(*engine_, name_, note_, [&](WriteSet& writes, const NoteHandler& explain) {
        ASSIGN_OR_RETURN(const std::optional<int64_t> put_timestamp, Evaluate(condition, writes));
        outcome = {.success = put_timestamp.has_value()};
        if (!outcome.success) return absl::OkStatus();
        const MutationWriter writer{writes, &outcome.result, explain, *put_timestamp};
        for (const Mutation& mutation : mutations) RETURN_IF_ERROR(std::visit(writer, mutation));
        return absl::OkStatus();
      }));
  outcome.result = Sorted(std::move(outcome.result));
  return outcome;
}

std::vector<absl::StatusOr<Result>> Table::Batch(std::span<const Mutation> mutations) const {
  std::vector<absl::StatusOr<Result>> outcomes;
  outcomes.reserve(mutations.size());
  engine::RequestGate& gate = engine_->controls().gate();
  while (outcomes.size() < mutations.size()) {
    const size_t first = outcomes.size();
    const std::span<const Mutation> rest = mutations.subspan(first);
    if (ReadsItsRow(rest.front())) {
      outcomes.push_back(MutateRow(rest.first(1)));
      continue;
    }
    // As in HBase, neighbouring puts and deletes are applied together, with one timestamp.
    const std::span<const Mutation> group(rest.begin(), std::ranges::find_if(rest, ReadsItsRow));
    std::vector<absl::Status> faults;  // Of those that came while the gate was watching.
    for (size_t i = 0; i < group.size() && gate.watching(); ++i)
      faults.push_back(Admit(gate, name_, group[i]));
    const absl::Status status = WriteAtomically(
        *engine_, name_, note_, [&](WriteSet& writes, const NoteHandler& /*explain*/) {
          outcomes.resize(first);
          for (const Mutation& mutation : group) {
            const size_t size = writes.size();
            const size_t index = outcomes.size() - first;
            const bool faulty = index < faults.size() && !faults[index].ok();
            const absl::Status added =
                faulty ? faults[index] : std::visit(MutationWriter{writes}, mutation);
            if (!added.ok()) writes.Truncate(size);
            outcomes.push_back(added.ok() ? absl::StatusOr<Result>(Result{}) : added);
          }
          return absl::OkStatus();
        });
    if (!status.ok()) {
      outcomes.resize(first);
      outcomes.resize(first + group.size(), status);
    }
  }
  return outcomes;
}

}  // namespace hivebase
