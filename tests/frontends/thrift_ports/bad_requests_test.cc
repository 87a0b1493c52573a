// Malformed, oversized, stalled and abandoned requests on the two ports that speak Thrift.

#include <arpa/inet.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/socket.h>
#include <unistd.h>

#include <chrono>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <utility>

#include "hivebase/bytes.h"
#include "hivebase/database.h"
#include "hivebase/server.h"

namespace hivebase {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using std::chrono_literals::operator""ms;

// Thrift's binary protocol.
std::string Int(uint32_t number) { return ToBytes(number); }
std::string Sized(const std::string& text) { return Int(text.size()) + text; }
std::string Head(char type, int16_t id) { return type + ToBytes(id); }
std::string IntField(int16_t id, uint32_t number) { return Head(8, id) + Int(number); }
std::string TextField(int16_t id, const std::string& text) { return Head(11, id) + Sized(text); }
std::string StructField(int16_t id, const std::string& fields) {
  return Head(12, id) + fields + '\0';
}
std::string CallStart(const std::string& method) {
  return Int(0x80010001) + Sized(method) + Int(1);
}

class Peer {
 public:
  explicit Peer(int port) {
    const sockaddr_in address{
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    EXPECT_EQ(connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
  }
  Peer(const Peer&) = delete;
  ~Peer() { close(socket_); }

  // Returns a small reply, or nothing once the server has closed the connection.
  std::string Send(const std::string& bytes) const {
    send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    char reply[4096];
    const ssize_t size = recv(socket_, reply, sizeof reply, 0);
    return size > 0 ? std::string(reply, size) : "";
  }
  std::string Call(const std::string& method, const std::string& fields) const {
    return Send(CallStart(method) + fields + '\0');
  }

 private:
  const int socket_ = socket(AF_INET, SOCK_STREAM, 0);
};

class BadRequestsTest : public testing::Test {
 protected:
  const ServerPorts& Start(const ServerLimits& limits) {
    EXPECT_TRUE(database_->GetAdmin().CreateTable(TableDescriptor("people", {"f"})).ok());
    const auto note = [this](absl::string_view text) {
      const std::lock_guard lock(mutex_);
      last_note_ = std::string(text);
    };
    server_ = Server::Start(*database_,
                            {.ports = ServerPorts::Ephemeral(), .limits = limits, .on_note = note})
                  .value();
    return server_->ports();
  }

  std::string TakeNote() {
    const std::lock_guard lock(mutex_);
    return std::exchange(last_note_, "");
  }

  // Returns the handle in a reply, as the first field of a request.
  static std::string HandleIn(const std::string& reply) {
    const size_t guid = reply.find(Head(11, 1) + Int(16));
    EXPECT_NE(guid, std::string::npos) << reply;
    return StructField(1, StructField(1, reply.substr(guid, 2 * (7 + 16))));
  }
  static std::string OpenSession(const Peer& peer) {
    return HandleIn(peer.Call("OpenSession", StructField(1, IntField(1, 9))));
  }
  static std::string Select(const Peer& peer, const std::string& session) {
    return peer.Call("ExecuteStatement", StructField(1, session + TextField(2, "SELECT 1")));
  }

 private:
  std::mutex mutex_;
  std::string last_note_;
  std::unique_ptr<Database> database_ = Database::OpenInMemory().value();
  std::unique_ptr<Server> server_;
};

TEST_F(BadRequestsTest, EachCostsOnlyItsOwnConnection) {
  const ServerPorts& ports = Start({.frame_bytes = 6400, .stall_timeout = 300ms});
  std::string nested;
  for (int i = 0; i < 1000; ++i) nested += Head(12, 9);
  const std::string start = CallStart("mutateRows");
  const std::pair<std::string, const char*> requests[] = {
      {start + nested, "depth limit"},
      {start + Head(11, 1) + Int(6401), "limit"},
      {start + Head(11, 1) + Int(-5), "Negative size"},
      {start + Head(99, 1), "not valid Thrift"},
      {start + TextField(8, std::string(4000, 'x')) + TextField(9, std::string(4000, 'x')),
       "limit of 6400"},
      {Int(6401) + start, "limit of 6400"},
      {"\x82\x21\x01\xFF\xFF\xFF\x7F", "limit"},
      {Int(0x80020001), "Bad version"},
      {Int(0x80010002) + Sized("get") + Int(1), "not a call"},
      {"POST / HTTP/1.1\r\n\r\n", "HTTP"},
      // These stall.
      {start + Head(11, 1) + Int(10) + "half", ""},
      {Int(100) + start, ""},
  };
  const Peer bystander(ports.thrift);
  for (const int port : {ports.thrift, ports.hiveserver2}) {
    for (const auto& [request, why] : requests) {
      SCOPED_TRACE(ToStringBinary(request.substr(0, 40)));
      EXPECT_EQ(Peer(port).Send(request), "");
      EXPECT_THAT(TakeNote(), HasSubstr(why));
    }
  }
  EXPECT_EQ(Peer(ports.thrift).Send(start + Head(15, 2) + '\x0C' + Int(INT32_MAX)), "");
  EXPECT_THAT(TakeNote(), HasSubstr("Exceeded size limit"));
  EXPECT_EQ(Peer(ports.thrift).Send(start + Head(15, 2) + '\x0C' + Int(101)), "");
  EXPECT_THAT(TakeNote(), HasSubstr("limit of 100 elements"));
  EXPECT_THAT(bystander.Call("getTableNames", ""), HasSubstr("people"));
}

TEST_F(BadRequestsTest, MissingArgumentsAndUnknownMethodsAreAnswered) {
  const ServerPorts& ports = Start({});
  const Peer hbase(ports.thrift);
  EXPECT_THAT(hbase.Call("grant", TextField(1, "x")), HasSubstr("Invalid method name: 'grant'"));
  for (const char* method :
       {"get", "checkAndPut", "deleteAll", "append", "createTable", "scannerGet"}) {
    EXPECT_THAT(hbase.Call(method, ""), HasSubstr("Exception")) << method;
  }
  const Peer hive(ports.hiveserver2);
  EXPECT_THAT(hive.Call("FetchResults", ""), HasSubstr("Invalid OperationHandle"));
  EXPECT_THAT(hive.Call("GetTables", ""), HasSubstr("Invalid SessionHandle"));
  EXPECT_THAT(hive.Call("OpenSession", StructField(1, IntField(1, 4))), HasSubstr("protocol V6"));
  EXPECT_THAT(hive.Call("GetDelegationToken", ""), HasSubstr("Kerberos"));
}

TEST_F(BadRequestsTest, SaslIsPlainOnly) {
  const int port = Start({}).hiveserver2;
  EXPECT_THAT(Peer(port).Send('\x01' + Sized("GSSAPI") + '\x02' + Sized("ticket")),
              HasSubstr("Kerberos"));
  EXPECT_THAT(Peer(port).Send('\x01' + Sized("PLAIN") + '\x02' + Sized("me")),
              HasSubstr("Invalid message"));
  EXPECT_EQ(Peer(port).Send('\x01' + Int(1 << 20)), "");
}

TEST_F(BadRequestsTest, OpenScannersAndResultsAreLimited) {
  const ServerPorts& ports = Start({.open_handles = 1});
  const Peer hbase(ports.thrift);
  EXPECT_THAT(hbase.Call("scannerOpen", TextField(1, "people")), Not(HasSubstr("limit")));
  EXPECT_THAT(hbase.Call("scannerOpen", TextField(1, "people")),
              HasSubstr("limit of 1 open scanners"));
  const Peer hive(ports.hiveserver2);
  const std::string session = OpenSession(hive);
  const std::string result = HandleIn(Select(hive, session));
  EXPECT_THAT(Select(hive, session), HasSubstr("limit of 1 open results"));
  hive.Call("CloseOperation", StructField(1, result));
  EXPECT_THAT(Select(hive, session), Not(HasSubstr("limit")));
}

TEST_F(BadRequestsTest, WhatIsAbandonedIsLetGo) {
  const ServerPorts& ports = Start(
      {.open_handles = 1, .stall_timeout = 200ms, .scanner_timeout = 1ms, .result_timeout = 1ms});
  const auto await_room = [](const auto& open) {
    for (int tries = 0; open().find("limit") != std::string::npos; ++tries) {
      ASSERT_LT(tries, 3000);
      std::this_thread::sleep_for(10ms);
    }
  };
  const Peer hbase(ports.thrift);
  for (int i = 0; i < 2; ++i)
    await_room([&] { return hbase.Call("scannerOpen", TextField(1, "people")); });
  {
    const Peer hive(ports.hiveserver2);
    const std::string session = OpenSession(hive);
    for (int i = 0; i < 2; ++i) await_room([&] { return Select(hive, session); });
  }
  await_room(
      [&] { return Peer(ports.hiveserver2).Call("OpenSession", StructField(1, IntField(1, 9))); });
}

}  // namespace
}  // namespace hivebase
