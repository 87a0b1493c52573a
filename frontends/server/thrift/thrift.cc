#include "frontends/server/thrift/thrift.h"

#include <algorithm>
#include <array>
#include <optional>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/exceptions.h"
#include "engine/controls/request_gate.h"
#include "frontends/server/thrift/methods.h"
#include "hivebase/errors.h"

namespace hivebase::server {
namespace thrift {
namespace {

using enum Parameter;

// The field numbers of the exceptions. A method declares each of them up to some number.
enum ErrorField : int16_t { kIOError = 1, kIllegalArgument = 2, kAlreadyExists = 3 };

struct Method {
  absl::string_view name;
  absl::Status (*run)(Request&);
  std::array<Parameter, 7> parameters;
  ErrorField last_error = kIOError;
};

absl::Status NameServerType(Request& request) {
  request.call.Reply(ThriftType::T_I32).writeI32(1);
  return absl::OkStatus();
}

constexpr Method kMethods[] = {
    {"get", GetCells, {kTable, kRow, kColumn, kAttributes}},
    {"getVer", GetCells, {kTable, kRow, kColumn, kCount, kAttributes}},
    {"getVerTs", GetCells, {kTable, kRow, kColumn, kTimestamp, kCount, kAttributes}},
    {"getRow", GetRows, {kTable, kRow, kAttributes}},
    {"getRowTs", GetRows, {kTable, kRow, kTimestamp, kAttributes}},
    {"getRowWithColumns", GetRows, {kTable, kRow, kColumns, kAttributes}},
    {"getRowWithColumnsTs", GetRows, {kTable, kRow, kColumns, kTimestamp, kAttributes}},
    {"getRows", GetRows, {kTable, kRows, kAttributes}},
    {"getRowsTs", GetRows, {kTable, kRows, kTimestamp, kAttributes}},
    {"getRowsWithColumns", GetRows, {kTable, kRows, kColumns, kAttributes}},
    {"getRowsWithColumnsTs", GetRows, {kTable, kRows, kColumns, kTimestamp, kAttributes}},

    {"mutateRow", MutateRow, {kTable, kRow, kChanges, kAttributes}, kIllegalArgument},
    {"mutateRowTs", MutateRow, {kTable, kRow, kChanges, kTimestamp, kAttributes}, kIllegalArgument},
    {"mutateRows", MutateRows, {kTable, kRowChanges, kAttributes}, kIllegalArgument},
    {"mutateRowsTs", MutateRows, {kTable, kRowChanges, kTimestamp, kAttributes}, kIllegalArgument},
    {"deleteAll", DeleteAll, {kTable, kRow, kColumn}},
    {"deleteAllTs", DeleteAll, {kTable, kRow, kColumn, kTimestamp}},
    {"deleteAllRow", DeleteAll, {kTable, kRow}},
    {"deleteAllRowTs", DeleteAll, {kTable, kRow, kTimestamp}},
    {"atomicIncrement", IncrementColumn, {kTable, kRow, kColumn, kAmount}, kIllegalArgument},
    {"increment", IncrementRows, {kIncrement}},
    {"incrementRows", IncrementRows, {kIncrements}},
    {"append", AppendToRow, {kAppend}},
    {"checkAndPut",
     CheckAndPut,
     {kTable, kRow, kColumn, kUnused, kValue, kChange, kAttributes},
     kIllegalArgument},

    {"scannerOpenWithScan", OpenScan, {kTable, kScan, kAttributes}},
    {"scannerOpen", OpenRange, {kTable, kRow, kColumns, kAttributes}},
    {"scannerOpenTs", OpenRange, {kTable, kRow, kColumns, kTimestamp, kAttributes}},
    {"scannerOpenWithStop", OpenRange, {kTable, kRow, kStopRow, kColumns, kAttributes}},
    {"scannerOpenWithStopTs",
     OpenRange,
     {kTable, kRow, kStopRow, kColumns, kTimestamp, kAttributes}},
    {"scannerOpenWithPrefix", OpenPrefix, {kTable, kRow, kColumns, kAttributes}},
    {"scannerGet", NextRows, {kScannerId}, kIllegalArgument},
    {"scannerGetList", NextRows, {kScannerId, kCount}, kIllegalArgument},
    {"scannerClose", CloseScanner, {kScannerId}, kIllegalArgument},

    {"getTableNames", ListTables},
    {"getTableNamesWithIsTableEnabled", ListTableStates},
    {"createTable", CreateTable, {kTable, kFamilies}, kAlreadyExists},
    {"deleteTable", DeleteTable, {kTable}},
    {"enableTable", EnableTable, {kTable}},
    {"disableTable", DisableTable, {kTable}},
    {"isTableEnabled", IsTableEnabled, {kTable}},
    {"isTableAvailable", IsTableAvailable, {kTable}},
    {"compact", Compact, {kTable}},
    {"majorCompact", MajorCompact, {kTable}},
    {"getColumnDescriptors", ListFamilies, {kTable}},
    {"getTableRegions", ListRegions, {kTable}},
    {"getThriftServerType", NameServerType},
};

void ReplyWithError(ThriftCall& call, const Method& method, const absl::Status& status) {
  const std::optional<Exception> exception = ExceptionOf(status);
  wire::Error error;
  error.message = absl::StrCat(JavaClassName(exception.value_or(Exception::kDoNotRetryIO)), ": ",
                               ErrorDetail(status));
  ErrorField field = kIOError;
  if (exception == Exception::kIllegalArgument) field = kIllegalArgument;
  if (exception == Exception::kTableExists && !engine::IsInjected(status)) field = kAlreadyExists;
  if (field > method.last_error) return call.Throw(ThriftException::INTERNAL_ERROR, error.message);
  if (field == kIOError) error.__set_can_retry(engine::IsInjected(status) && IsRetried(*exception));
  error.write(&call.Reply(ThriftType::T_STRUCT, field));
}

class HBaseThrift final : public Protocol {
 public:
  explicit HBaseThrift(const ServerContext& context)
      : context_(context),
        // The real server keeps a scanner for ten minutes, and reopens the region's when it
        // expires.
        scanners_("scanners", context.options.limits.open_handles,
                  10 * context.options.limits.scanner_timeout) {}

  absl::Status Serve(Socket& socket) override {
    return ServeThrift(socket, context_.options.limits.frame_bytes,
                       [&](ThriftCall& call) { Handle(call, socket); });
  }

  void Sweep() override { scanners_.Sweep(); }

 private:
  void Handle(ThriftCall& call, Socket& socket) {
    const auto* method =
        std::ranges::find(kMethods, absl::string_view(call.method()), &Method::name);
    if (method == std::end(kMethods)) return call.RefuseMethod();
    Request request{Arguments::Read(call, method->parameters), call, context_, scanners_};
    socket.BeginCall(/*quick=*/request.rows.size() + request.row_changes.size() == 1 &&
                     !absl::StartsWith(method->name, "scanner"));
    if (const absl::Status status = method->run(request); !status.ok())
      ReplyWithError(call, *method, status);
  }

  const ServerContext& context_;
  HandleTable<OpenScanner> scanners_;
};

}  // namespace
}  // namespace thrift

std::unique_ptr<Protocol> MakeHBaseThrift(const ServerContext& context) {
  return std::make_unique<thrift::HBaseThrift>(context);
}

}  // namespace hivebase::server
