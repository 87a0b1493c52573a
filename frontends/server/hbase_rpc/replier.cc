#include "frontends/server/hbase_rpc/replier.h"

#include "absl/strings/str_cat.h"
#include "engine/base/coding.h"
#include "engine/base/status_macros.h"
#include "frontends/server/hbase_rpc/exceptions.h"
#include "hbase_common.pb.h"
#include "hivebase/bytes.h"

namespace hivebase::server::rpc {

absl::Status Replier::Send(uint32_t call_id, const absl::Status& outcome) {
  pb::ResponseHeader header;
  header.set_call_id(call_id);
  if (!outcome.ok()) {
    const JavaException exception = ToJavaException(outcome);
    header.mutable_exception()->set_exception_class_name(exception.class_name);
    header.mutable_exception()->set_stack_trace(exception.stack_trace);
    header.mutable_exception()->set_do_not_retry(exception.do_not_retry);
    cells_.Reset();
  }
  if (cells_.size() > 0) header.mutable_cell_block_meta()->set_length(cells_.size());
  frame_.assign(sizeof(uint32_t), '\0');
  engine::AppendSized(frame_, header.SerializeAsString());
  if (outcome.ok()) engine::AppendSized(frame_, message_);
  frame_.replace(0, sizeof(uint32_t),
                 ToBytes(static_cast<uint32_t>(frame_.size() - sizeof(uint32_t) + cells_.size())));
  // A second write costs more than copying a small block.
  constexpr size_t kWorthASecondWrite = size_t{32} << 10;
  if (cells_.size() < kWorthASecondWrite) {
    absl::StrAppend(&frame_, cells_.view());
    cells_.Reset();
  }
  const std::lock_guard lock(write_mutex_);
  RETURN_IF_ERROR(socket_.Write(frame_));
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
