#include "frontends/server/hbase_rpc/replier.h"

#include "absl/strings/str_cat.h"
#include "boost/endian/conversion.hpp"
#include "engine/base/status_macros.h"
#include "frontends/server/hbase_rpc/exceptions.h"
#include "hivebase/bytes.h"

namespace hivebase::server::rpc {
namespace {

void Describe(const absl::Status& error, pb::ExceptionResponse& out) {
  const JavaException exception = ToJavaException(error);
  out.set_exception_class_name(exception.class_name);
  out.set_stack_trace(exception.stack_trace);
  out.set_do_not_retry(exception.do_not_retry);
}

}  // namespace

absl::Status Replier::Send(uint32_t call_id, const absl::Status& outcome) {
  header_.Clear();
  header_.set_call_id(call_id);
  if (!outcome.ok()) {
    Describe(outcome, *header_.mutable_exception());
    cells_.Reset();
  }
  if (!cells_.empty()) header_.mutable_cell_block_meta()->set_length(cells_.size());
  frame_.Reset();
  frame_.Extend(sizeof(uint32_t));
  const size_t header_size = header_.ByteSizeLong();
  frame_.AppendVarint(header_size);
  header_.SerializeWithCachedSizesToArray(reinterpret_cast<uint8_t*>(frame_.Extend(header_size)));
  if (outcome.ok()) frame_.AppendSized(message_);
  boost::endian::store_big_u32(reinterpret_cast<uint8_t*>(frame_.data()),
                               frame_.size() - sizeof(uint32_t) + cells_.size());
  // A second write costs more than copying a small block.
  constexpr size_t kWorthASecondWrite = size_t{32} << 10;
  if (cells_.size() < kWorthASecondWrite) {
    frame_.Append(cells_.view());
    cells_.Reset();
  }
  const std::lock_guard lock(write_mutex_);
  RETURN_IF_ERROR(socket_.Write(frame_.view()));
  RETURN_IF_ERROR(socket_.Write(cells_.view()));
  cells_.Reset();
  return absl::OkStatus();
}

absl::Status Replier::Refuse(absl::string_view java_class, absl::string_view why) {
  const absl::Status refusal = WireError(java_class, why);
  RETURN_IF_ERROR(Send(kNoCall, refusal));
  return AfterClientLeaves(refusal);
}

// A status, then a class and a message.
absl::Status Replier::RefuseSasl(absl::string_view why) {
  const absl::Status refusal = absl::UnimplementedError(why);
  std::string reply = ToBytes(int32_t{1});
  for (const std::string& text : {ToJavaException(refusal).class_name, std::string(why)}) {
    absl::StrAppend(&reply, ToBytes(static_cast<uint32_t>(text.size())), text);
  }
  RETURN_IF_ERROR(socket_.Write(reply));
  return AfterClientLeaves(refusal);
}

// Closing with requests unread would reset the connection, and might lose the reply.
absl::Status Replier::AfterClientLeaves(absl::Status refusal) {
  constexpr size_t kMostUnreadBytes = size_t{1} << 20;
  socket_.Discard(kMostUnreadBytes).IgnoreError();
  return refusal;
}

}  // namespace hivebase::server::rpc
