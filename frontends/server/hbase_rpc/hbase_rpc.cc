#include "frontends/server/hbase_rpc/hbase_rpc.h"

#include <google/protobuf/io/coded_stream.h>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <future>
#include <mutex>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/controls/controls.h"
#include "engine/engine.h"
#include "frontends/server/hbase_rpc/call.h"
#include "frontends/server/hbase_rpc/exceptions.h"
#include "frontends/server/hbase_rpc/nonces.h"
#include "frontends/server/hbase_rpc/region_tables.h"
#include "frontends/server/hbase_rpc/replier.h"
#include "hbase_common.pb.h"
#include "hivebase/bytes.h"

namespace hivebase::server {
namespace rpc {
namespace {

constexpr size_t kLargestHeader = size_t{1} << 20;
constexpr absl::string_view kSimplePreamble{"HBas\0\x50", 6};
constexpr absl::string_view kRegistryPreamble = "Regist";
constexpr absl::string_view kSecurityPreamble = "Securi";
constexpr absl::string_view kNoAuthentication =
    "Hivebase does not support Kerberos or tokens; set hbase.security.authentication=simple";

// Takes a message, after its varint length, off the front of `frame`.
absl::StatusOr<absl::string_view> TakeDelimited(absl::string_view& frame) {
  google::protobuf::io::CodedInputStream in(reinterpret_cast<const uint8_t*>(frame.data()),
                                            static_cast<int>(frame.size()));
  uint32_t size = 0;
  if (!in.ReadVarint32(&size) || size > frame.size() - in.CurrentPosition())
    return MalformedMessage();
  const absl::string_view message = frame.substr(in.CurrentPosition(), size);
  frame.remove_prefix(in.CurrentPosition() + size);
  return message;
}

absl::Status TakeHeader(absl::string_view& frame, pb::RequestHeader& header) {
  ASSIGN_OR_RETURN(const absl::string_view bytes, TakeDelimited(frame));
  return ParseMessage(bytes, header);
}

// What the calls on one thread reuse.
struct Workspace {
  Replier replier;
  RegionTables tables;
  Socket* socket = nullptr;  // If this is the thread that reads it.
  pb::RequestHeader header;
};

class HBaseRpc final : public Protocol {
 public:
  explicit HBaseRpc(const ServerContext& context)
      : context_(context),
        scanners_("scanners", context.options.limits.open_handles,
                  context.options.limits.scanner_timeout) {
    for (const auto table :
         {RowMethods(), ScanMethods(), BulkLoadMethods(), TableMethods(), NamespaceMethods(),
          SnapshotMethods(), RegionMethods(), ClusterMethods()}) {
      for (const Method& method : table) methods_[method.name] = &method;
    }
  }

  absl::Status Serve(Socket& socket) override {
    std::mutex write_mutex;
    Workspace workspace{{socket, write_mutex}, RegionTables(context_), &socket};
    Replier& replier = workspace.replier;
    ASSIGN_OR_RETURN(const absl::string_view preamble, socket.Read(kSimplePreamble.size()));
    if (preamble == kRegistryPreamble) {
      replier.message() = DiscoveryRecord(context_, "hbaseid").value();
      return replier.Send(Replier::kNoCall, absl::OkStatus());
    }
    if (preamble == kSecurityPreamble)
      return replier.Refuse("ipc.BadAuthException", kNoAuthentication);
    // The last byte is the method of authentication.
    if (preamble != kSimplePreamble && absl::StartsWith(preamble, kSimplePreamble.substr(0, 5)))
      return replier.RefuseSasl(kNoAuthentication);
    if (preamble != kSimplePreamble)
      return absl::InvalidArgumentError("the client does not speak HBase RPC");

    ASSIGN_OR_RETURN(const absl::string_view header_bytes, socket.ReadFrame(kLargestHeader));
    pb::ConnectionHeader header;
    RETURN_IF_ERROR(ParseMessage(header_bytes, header));
    if (header.has_cell_block_compressor_class()) {
      return replier.Refuse(
          "ipc.UnsupportedCompressionCodecException",
          "Hivebase does not support RPC compression; unset hbase.client.rpc.compressor");
    }
    if (header.has_cell_block_codec_class() &&
        !absl::StartsWith(header.cell_block_codec_class(),
                          "org.apache.hadoop.hbase.codec.KeyValueCodec")) {
      return replier.Refuse("ipc.UnsupportedCellCodecException",
                            "Hivebase supports only KeyValueCodec; unset hbase.client.rpc.codec");
    }
    std::vector<std::future<void>> side_calls;
    while (socket.AwaitRequest()) {
      ASSIGN_OR_RETURN(const absl::string_view length, socket.Read(sizeof(uint32_t)));
      const size_t size = FromBytes<uint32_t>(length).value();
      if (size > context_.options.limits.frame_bytes) {
        RETURN_IF_ERROR(RefuseLargeCall(socket, size, replier));
        continue;
      }
      ASSIGN_OR_RETURN(const absl::string_view frame, socket.Read(size));
      if (!NeedsOwnThread(side_calls)) {
        RETURN_IF_ERROR(ServeCall(frame, header, workspace));
        continue;
      }
      socket.BeginCall(/*quick=*/false);
      side_calls.push_back(std::async(std::launch::async, [&, copy = std::string(frame)] {
        Workspace own{{socket, write_mutex}, RegionTables(context_)};
        if (!ServeCall(copy, header, own).ok()) socket.Shutdown();
      }));
    }
    return absl::OkStatus();
  }

  void Sweep() override {
    scanners_.Sweep();
    nonces_.Sweep();
  }

 private:
  // A client's threads and retries share one connection, so a call that a test may delay gets a
  // thread of its own. As in HBase, those past the count of handlers wait.
  bool NeedsOwnThread(std::vector<std::future<void>>& side_calls) const {
    constexpr size_t kHandlers = 30;
    const engine::RequestGate& gate = context_.database.engine().controls().gate();
    if (!gate.watching() || std::ranges::none_of(gate.faults(), [](const Fault& fault) {
          return fault.delay.count() > 0;
        }))
      return false;
    std::erase_if(side_calls, [](const std::future<void>& call) {
      return call.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    return side_calls.size() < kHandlers;
  }

  // Closing the connection instead would make the client send the call again.
  absl::Status RefuseLargeCall(Socket& socket, size_t size, Replier& replier) const {
    ASSIGN_OR_RETURN(absl::string_view start, socket.Peek(std::min(size, kLargestHeader)));
    pb::RequestHeader header;
    RETURN_IF_ERROR(TakeHeader(start, header));
    RETURN_IF_ERROR(socket.Discard(size));
    return replier.Send(
        header.call_id(),
        WireError("exceptions.RequestTooBigException",
                  absl::StrCat("RPC data length of ", size, " is greater than max allowed ",
                               context_.options.limits.frame_bytes, "; send smaller batches")));
  }

  absl::Status ServeCall(absl::string_view frame, const pb::ConnectionHeader& connection,
                         Workspace& workspace) {
    auto& [replier, tables, socket, header] = workspace;
    RETURN_IF_ERROR(TakeHeader(frame, header));
    absl::string_view request;
    if (header.request_param()) {
      ASSIGN_OR_RETURN(request, TakeDelimited(frame));
    }
    const auto method = methods_.find(header.method_name());
    if (method == methods_.end())
      return replier.Send(header.call_id(),
                          Unsupported(connection.service_name(), header.method_name()));
    if (socket != nullptr) socket->BeginCall(method->second->is_quick);
    Call call{context_, scanners_,      nonces_, tables, connection.has_cell_block_codec_class(),
              frame,    replier.cells()};
    RETURN_IF_ERROR(
        replier.Send(header.call_id(), method->second->run(call, request, replier.message())));
    if (call.after_reply) call.after_reply();
    return absl::OkStatus();
  }

  static absl::Status Unsupported(absl::string_view service, absl::string_view method) {
    if (absl::StartsWith(method, "Exec") && absl::EndsWith(method, "Service"))
      return RefuseCoprocessor();
    return absl::UnimplementedError(absl::StrCat(
        "Hivebase does not support ", ToStringBinary(service), ".", ToStringBinary(method)));
  }

  const ServerContext& context_;
  HandleTable<OpenScanner> scanners_;
  Nonces nonces_;
  absl::flat_hash_map<absl::string_view, const Method*> methods_;
};

}  // namespace
}  // namespace rpc

std::unique_ptr<Protocol> MakeHBaseRpc(const ServerContext& context) {
  return std::make_unique<rpc::HBaseRpc>(context);
}

}  // namespace hivebase::server
