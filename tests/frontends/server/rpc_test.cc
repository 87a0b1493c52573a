// What real clients do only when a call times out or a program is odd.

#include <gmock/gmock.h>

#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "frontends/server/hbase_rpc/requests.h"
#include "hivebase/bytes.h"
#include "tests/frontends/server/rpc_fixture.h"
#include "tests/support/status_matchers.h"

namespace hivebase::server {
namespace {

TEST_F(RpcTest, AConnectionNoticesWhenItsRegionGoesOffline) {
  Start();
  Client client(port());
  ASSERT_OK(client.Call("Mutate", Write(pb::Mutation::PUT, "r", "v")));
  ASSERT_OK(database_->GetAdmin().DisableTable("t"));
  EXPECT_ERROR(client.Call("Get", Read("r")), "NotServingRegionException");
  ASSERT_OK(database_->GetAdmin().EnableTable("t"));
  EXPECT_EQ(client.Call("Get", Read("r")).value().result().cell(0).value(), "v");
}

TEST_F(RpcTest, ACallKeepsNothingOfTheLastOnItsConnection) {
  Start();
  Client client(port());
  for (const std::string& value : {std::string("short"), std::string(5000, 'x')}) {
    ASSERT_OK(client.Call("Mutate", Write(pb::Mutation::PUT, "r", value)));
    pb::GetRequest exists = Read("r");
    exists.mutable_get()->set_existence_only(true);
    EXPECT_TRUE(client.Call("Get", exists).value().result().exists());
    const pb::Result row = client.Call("Get", Read("r")).value().result();
    EXPECT_FALSE(row.has_exists());
    ASSERT_EQ(row.cell_size(), 1);
    EXPECT_EQ(row.cell(0).value(), value);
    EXPECT_EQ(client.Call("Get", Read("missing")).value().result().cell_size(), 0);
  }
}

class NonceTest : public RpcTest {
 protected:
  pb::MutateRequest Increment(uint64_t group, uint64_t nonce) const {
    pb::MutateRequest request = Write(pb::Mutation::INCREMENT, "r", ToBytes(int64_t{1}));
    request.set_nonce_group(group);
    request.mutable_mutation()->set_nonce(nonce);
    return request;
  }
  static int64_t CountIn(const pb::Result& result) {
    return FromBytes<int64_t>(result.cell(0).value()).value();
  }
  int64_t Send(const pb::MutateRequest& request) const {
    return CountIn(Client(port()).Call("Mutate", request).value().result());
  }
};

TEST_F(NonceTest, ARepeatGetsTheFirstAnswerAndCountsOnce) {
  Start();
  EXPECT_EQ(Send(Increment(1, 7)), 1);
  EXPECT_EQ(Send(Increment(2, 7)), 2);
  EXPECT_EQ(Send(Increment(1, 7)), 1);
  EXPECT_EQ(Send(Increment(1, 0)), 3);
  EXPECT_EQ(Send(Increment(1, 0)), 4);
}

TEST_F(NonceTest, ACallThatFailedMayBeSentAgain) {
  Start();
  ASSERT_OK(table().Put(Put("r").Add("f", "q", "text")));
  EXPECT_FALSE(Client(port()).Call("Mutate", Increment(1, 7)).ok());
  ASSERT_OK(table().Put(Put("r").Add("f", "q", ToBytes(int64_t{5}))));
  EXPECT_EQ(Send(Increment(1, 7)), 6);
}

TEST_F(NonceTest, BatchesCountOnce) {
  Start();
  for (const int count : {1, 2}) {
    pb::MultiRequest request;
    request.set_nonce_group(1);
    pb::RegionAction& batch = *request.add_region_action();
    *batch.mutable_region() = region_;
    batch.set_atomic(count == 2);
    *batch.add_action()->mutable_mutation() = Increment(1, count).mutation();
    for (int sent = 0; sent < 2; ++sent) {
      const auto reply = Client(port()).Call<pb::MultiResponse>("Multi", request).value();
      EXPECT_EQ(CountIn(reply.region_action_result(0).result_or_exception(0).result()), count);
    }
  }
  EXPECT_EQ(Send(Increment(1, 0)), 3);
}

// From its second reply on, a scanner has read as many rows ahead as were last asked for.
class ReadAheadTest : public RpcTest {
 protected:
  void SetUp() override {
    Start();
    for (char row = 'a'; row <= 'p'; ++row)
      ASSERT_OK(table().Put(Put(std::string(1, row)).Add("f", "q", "v")));
    pb::ConnectionHeader header;
    header.set_cell_block_codec_class("org.apache.hadoop.hbase.codec.KeyValueCodec");
    client_ = std::make_unique<Client>(port(), Greeting(header.SerializeAsString()));
    next_.set_scanner_id(client_->Call<pb::ScanResponse>("Scan", OpenScan()).value().scanner_id());
  }

  // Returns the keys, and a dot after the last.
  std::string Next(int rows) {
    next_.set_number_of_rows(rows);
    const auto reply = client_->Call<pb::ScanResponse>("Scan", next_);
    if (!reply.ok()) return std::string(reply.status().message());
    absl::string_view block = client_->cell_block();
    std::vector<CellView> cells;
    std::string keys;
    for (const uint32_t count : reply->cells_per_result()) {
      EXPECT_OK(rpc::TakeCells(block, static_cast<int>(count), cells));
      absl::StrAppend(&keys, cells.back().row);
    }
    EXPECT_EQ(block, "");
    return keys + (reply->more_results_in_region() ? "" : ".");
  }

  std::unique_ptr<Client> client_;
  pb::ScanRequest next_;
};

TEST_F(ReadAheadTest, GivesAsManyRowsAsAreAskedFor) {
  EXPECT_EQ(Next(3), "abc");
  EXPECT_EQ(Next(3), "def");
  EXPECT_EQ(Next(0), "");
  EXPECT_EQ(Next(1), "g");
  EXPECT_EQ(Next(3), "hij");
  EXPECT_EQ(Next(4), "klmn");
  EXPECT_EQ(Next(4), "op.");
}

TEST_F(ReadAheadTest, KeepsToALimit) {
  EXPECT_EQ(Next(3), "abc");
  next_.set_limit_of_rows(2);
  EXPECT_EQ(Next(3), "de");
}

TEST_F(ReadAheadTest, FailsOnceTheTableIsDisabled) {
  EXPECT_EQ(Next(3), "abc");
  EXPECT_EQ(Next(0), "");  // It is answered after the reading ahead.
  ASSERT_OK(database_->GetAdmin().DisableTable("t"));
  EXPECT_THAT(Next(3), testing::HasSubstr("disabled"));
}

}  // namespace
}  // namespace hivebase::server
