#include "frontends/server/idl/thrift_call.h"

#include <thrift/protocol/TCompactProtocol.h>
#include <thrift/transport/TVirtualTransport.h>

#include <algorithm>
#include <climits>
#include <cstring>
#include <memory>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/base/status_macros.h"
#include "frontends/server/idl/checked_binary_protocol.h"
#include "hivebase/bytes.h"

namespace hivebase::server {
namespace {

namespace protocols = apache::thrift::protocol;

constexpr char kBinaryMark = '\x80';
constexpr char kCompactMark = '\x82';
// Generated code makes room for a whole list before it reads any of it, and an element of one byte
// becomes a struct of about this many.
constexpr size_t kBytesPerElement = 64;

// Buffers one call and its reply. Memory grows only as bytes arrive, whatever sizes they announce.
class SocketTransport final : public apache::thrift::transport::TVirtualTransport<SocketTransport> {
 public:
  SocketTransport(Socket& socket, bool framed, size_t limit)
      : TVirtualTransport(std::make_shared<apache::thrift::TConfiguration>(limit)),
        socket_(socket),
        framed_(framed),
        limit_(limit) {}

  // Returns false if the client has gone.
  bool AwaitCall() {
    const size_t used = std::exchange(position_, 0);
    received_.erase(0, used);
    written_.Reset();
    elements_ = 0;
    if (!IsWorthKeeping(received_.capacity(), used)) received_.shrink_to_fit();
    return !received_.empty() || socket_.AwaitRequest();
  }

  absl::Status SendReply() {
    if (framed_) written_.Prepend(ToBytes(static_cast<uint32_t>(written_.size())));
    return socket_.Write(written_.view());
  }

  void ExpectElements(size_t count) {
    elements_ += count;
    if (elements_ > limit_ / kBytesPerElement) {
      Fail(
          absl::ResourceExhaustedError(absl::StrCat("the lists of a request are over the limit of ",
                                                    limit_ / kBytesPerElement, " elements")));
    }
    Receive(count);
  }

  ReplyBuffer& written() { return written_; }
  const absl::Status& status() const { return status_; }

  // What Thrift's protocols call.
  uint32_t read(uint8_t* bytes, uint32_t size) { return readAll(bytes, size); }
  uint32_t readAll(uint8_t* bytes, uint32_t size) {
    std::copy_n(borrow(nullptr, &size), size, bytes);
    consume(size);
    return size;
  }
  // Without `spare`, it is for a string, whose bytes must come. With it, the compact protocol is
  // looking ahead for the longest varint, whose bytes may not.
  const uint8_t* borrow(const uint8_t* spare, const uint32_t* size) {
    if (received_.size() - position_ < *size) {
      if (spare != nullptr) return nullptr;
      Receive(*size);
    }
    return reinterpret_cast<const uint8_t*>(received_.data()) + position_;
  }
  void consume(uint32_t size) { position_ += size; }
  void write(const uint8_t* bytes, uint32_t size) {
    std::copy_n(bytes, size, reinterpret_cast<uint8_t*>(written_.Extend(size)));
  }

 private:
  void Receive(size_t size) {
    if (position_ + size > limit_) {
      Fail(absl::ResourceExhaustedError(
          absl::StrCat("a request is over the limit of ", limit_, " bytes")));
    }
    while (received_.size() - position_ < size) {
      const absl::StatusOr<absl::string_view> more =
          framed_ ? socket_.ReadFrame(limit_) : socket_.ReadSome(limit_);
      if (!more.ok()) Fail(more.status());
      received_.append(more->data(), more->size());
    }
  }

  // With a status taken by value and moved, optimised GCC 12 and Abseil 2026 free it twice.
  [[noreturn]] void Fail(const absl::Status& status) {
    status_ = status;
    throw apache::thrift::transport::TTransportException();
  }

  Socket& socket_;
  const bool framed_;
  const size_t limit_;
  std::string received_;
  size_t position_ = 0;
  size_t elements_ = 0;
  ReplyBuffer written_;
  absl::Status status_;
};

template <typename Base>
class LimitedProtocol final : public Base {
 public:
  LimitedProtocol(const std::shared_ptr<SocketTransport>& transport, size_t limit)
      : Base(transport), transport_(*transport) {
    this->setStringSizeLimit(limit);
    // Thrift multiplies a count by up to 16 bytes an element, in an int.
    this->setContainerSizeLimit(INT32_MAX / 16);
  }

  uint32_t readListBegin_virt(ThriftType& element, uint32_t& size) override {
    const uint32_t bytes = Base::readListBegin_virt(element, size);
    transport_.ExpectElements(size);
    return bytes;
  }

 private:
  SocketTransport& transport_;
};

// Thrift gives its compact protocol no setters for the limits.
struct CompactProtocol : protocols::TCompactProtocolT<SocketTransport> {
  using TCompactProtocolT::TCompactProtocolT;
  void setStringSizeLimit(int32_t limit) { string_limit_ = limit; }
  void setContainerSizeLimit(int32_t limit) { container_limit_ = limit; }
};

struct Dialect {
  bool framed;
  bool compact;
};

// A frame's length is below 2^31, so it never starts with a protocol's mark. The oldest binary
// clients send no mark, and start with the length of the method's name: a letter follows that.
absl::StatusOr<Dialect> DetectDialect(Socket& socket) {
  ASSIGN_OR_RETURN(absl::string_view start, socket.Peek(1));
  if (start[0] == kBinaryMark || start[0] == kCompactMark)
    return Dialect{false, start[0] == kCompactMark};
  ASSIGN_OR_RETURN(start, socket.Peek(5));
  if (start == "POST ")
    return absl::UnimplementedError(
        "Thrift over HTTP is not supported; use the client's binary transport");
  return Dialect{start[4] == kBinaryMark || start[4] == kCompactMark || start[4] == 0,
                 start[4] == kCompactMark};
}

}  // namespace

ThriftCall::ThriftCall(ThriftProtocol& protocol, ReplyBuffer& written)
    : protocol_(protocol), written_(written) {
  protocols::TMessageType type{};
  protocol_.readMessageBegin(method_, type, sequence_);
  if (type != protocols::T_CALL) throw protocols::TProtocolException("the message is not a call");
}

void ThriftCall::ReadArguments(const std::function<bool(int16_t id, ThriftType type)>& read) {
  std::string name;
  protocol_.readStructBegin(name);
  while (true) {
    ThriftType type{};
    int16_t id = 0;
    protocol_.readFieldBegin(name, type, id);
    if (type == ThriftType::T_STOP) break;
    if (!read(id, type)) protocol_.skip(type);
  }
  protocol_.readStructEnd();
}

void ThriftCall::Begin(protocols::TMessageType type) {
  written_.Clear();
  protocol_.writeMessageBegin(method_, type, sequence_);
  stage_ = type == protocols::T_REPLY ? Stage::kInResult : Stage::kComplete;
  if (stage_ == Stage::kInResult) protocol_.writeStructBegin("");
}

ThriftProtocol& ThriftCall::Reply(ThriftType type, int16_t field) {
  Begin(protocols::T_REPLY);
  protocol_.writeFieldBegin("", type, field);
  return protocol_;
}

void ThriftCall::ReplyWithDraft(size_t structs) {
  ReplyBuffer draft = std::exchange(written_, {});
  Reply(ThriftType::T_LIST).writeListBegin(ThriftType::T_STRUCT, structs);
  draft.Prepend(written_.view());
  written_ = std::move(draft);
}

void ThriftCall::Throw(ThriftException::TApplicationExceptionType type,
                       const std::string& message) {
  Begin(protocols::T_EXCEPTION);
  ThriftException(type, message).write(&protocol_);
}

void ThriftCall::RefuseMethod() {
  protocol_.skip(ThriftType::T_STRUCT);
  Throw(ThriftException::UNKNOWN_METHOD,
        absl::StrCat("Invalid method name: '", ToStringBinary(method_), "'"));
}

void ThriftCall::Finish() {
  if (stage_ == Stage::kNoReply) Begin(protocols::T_REPLY);
  if (stage_ == Stage::kComplete) return;
  protocol_.writeFieldStop();
  protocol_.writeStructEnd();
}

absl::Status ServeThrift(Socket& socket, size_t limit,
                         const std::function<void(ThriftCall&)>& handle) {
  if (!socket.AwaitRequest()) return absl::OkStatus();
  ASSIGN_OR_RETURN(const Dialect dialect, DetectDialect(socket));
  limit = std::min<size_t>(limit, INT_MAX);
  const auto transport = std::make_shared<SocketTransport>(socket, dialect.framed, limit);
  LimitedProtocol<CheckedBinaryProtocol<SocketTransport>> binary(transport, limit);
  LimitedProtocol<CompactProtocol> compact(transport, limit);
  ThriftProtocol& protocol = dialect.compact ? static_cast<ThriftProtocol&>(compact) : binary;
  try {
    while (transport->AwaitCall()) {
      ThriftCall call(protocol, transport->written());
      handle(call);
      call.Finish();
      RETURN_IF_ERROR(transport->SendReply());
    }
    return absl::OkStatus();
  } catch (const apache::thrift::TException& error) {
    RETURN_IF_ERROR(transport->status());
    return absl::InvalidArgumentError(
        absl::StrCat("the request is not valid Thrift, or is over the limit of ", limit,
                     " bytes: ", error.what()));
  }
}

}  // namespace hivebase::server
