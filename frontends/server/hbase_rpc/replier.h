#pragma once

#include <cstdint>
#include <mutex>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "frontends/server/net/reply_buffer.h"
#include "frontends/server/net/socket.h"
#include "hbase_common.pb.h"

namespace hivebase::server::rpc {

// One client's replies, in buffers that its calls reuse.
class Replier {
 public:
  // The id of a reply to the connection itself.
  static constexpr uint32_t kNoCall = UINT32_MAX;

  // The repliers of one socket share `write_mutex`.
  Replier(Socket& socket, std::mutex& write_mutex) : socket_(socket), write_mutex_(write_mutex) {}

  std::string& message() { return message_; }
  ReplyBuffer& cells() { return cells_; }

  absl::Status Send(uint32_t call_id, const absl::Status& outcome);
  // Tells the client why its connection ends.
  absl::Status Refuse(absl::string_view java_class, absl::string_view why);
  // The same for a client that expects a SASL exchange.
  absl::Status RefuseSasl(absl::string_view why);

 private:
  absl::Status AfterClientLeaves(absl::Status refusal);

  Socket& socket_;
  std::mutex& write_mutex_;
  std::string message_;
  ReplyBuffer cells_;
  pb::ResponseHeader header_;
  ReplyBuffer frame_;
};

}  // namespace hivebase::server::rpc
