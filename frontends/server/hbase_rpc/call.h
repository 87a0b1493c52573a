// One call, and the tables of methods that serve it.

#pragma once

#include <google/protobuf/arena.h>

#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "engine/base/status_macros.h"
#include "frontends/server/net/handle_table.h"
#include "frontends/server/net/reply_buffer.h"
#include "frontends/server/server_context.h"

namespace hivebase::server::rpc {

class Nonces;
class RegionTables;
struct OpenScanner;

struct Call {
  Admin admin() const { return server.database.GetAdmin(); }

  const ServerContext& server;
  HandleTable<OpenScanner>& scanners;
  Nonces& nonces;
  RegionTables& tables;
  // Whether the client takes cells in a block after the reply, and not inside it.
  bool uses_cell_blocks = false;
  absl::string_view request_cells;  // Those not yet read.
  ReplyBuffer& reply_cells;
  // If set, it is called while the client reads the reply.
  std::function<void()> after_reply;
};

struct Method {
  absl::string_view name;
  absl::Status (*run)(Call& call, absl::string_view request, std::string& reply);
  bool is_quick = false;  // As Socket::BeginCall means it.
};

absl::Status MalformedMessage();

template <typename Message>
absl::Status ParseMessage(absl::string_view bytes, Message& message) {
  return message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())) ? absl::OkStatus()
                                                                              : MalformedMessage();
}

template <typename Request, typename Reply>
using Handler = absl::Status (*)(Call&, const Request&, Reply&);

template <typename Request, typename Reply>
absl::Status RunWith(Handler<Request, Reply> handler, Call& call, absl::string_view bytes,
                     Request& request, Reply& reply, std::string& out) {
  RETURN_IF_ERROR(ParseMessage(bytes, request));
  RETURN_IF_ERROR(handler(call, request, reply));
  reply.SerializeToString(&out);
  return absl::OkStatus();
}

template <typename Request, typename Reply>
absl::Status RunOnArena(Handler<Request, Reply> handler, Call& call, absl::string_view bytes,
                        std::string& out) {
  // Arena::CreateMessage has left Protobuf, and before it did Arena::Create put no fields on the
  // arena.
  google::protobuf::Arena arena;
  return RunWith(handler, call, bytes, *Request::default_instance().New(&arena),
                 *Reply::default_instance().New(&arena), out);
}

template <typename Request, typename Reply>
absl::Status RunInPlace(Handler<Request, Reply> handler, Call& call, absl::string_view bytes,
                        std::string& out) {
  constexpr size_t kMostKeptBytes = 2048;
  if (bytes.size() > kMostKeptBytes) return RunOnArena(handler, call, bytes, out);
  thread_local Request request;
  thread_local Reply reply;
  reply.Clear();
  absl::Status status = RunWith(handler, call, bytes, request, reply, out);
  if (out.size() > kMostKeptBytes) reply = Reply();
  return status;
}

// Makes a Method::run of a Handler.
template <auto Function>
absl::Status Typed(Call& call, absl::string_view request, std::string& reply) {
  return RunOnArena(Function, call, request, reply);
}

// The same for calls that are small and many. Each reuses the memory of its thread's last.
template <auto Function>
absl::Status Frequent(Call& call, absl::string_view request, std::string& reply) {
  return RunInPlace(Function, call, request, reply);
}

// Each is part of a service. No method's name is in two services, but with one meaning.
std::span<const Method> RowMethods();
std::span<const Method> ScanMethods();
std::span<const Method> BulkLoadMethods();
std::span<const Method> TableMethods();
std::span<const Method> NamespaceMethods();
std::span<const Method> SnapshotMethods();
std::span<const Method> RegionMethods();
std::span<const Method> ClusterMethods();

}  // namespace hivebase::server::rpc
