#include "frontends/server/net/client_affinity.h"

#include <gtest/gtest.h>
#include <netinet/in.h>
#include <sched.h>
#include <sys/socket.h>
#include <unistd.h>

#include <thread>
#include <vector>

namespace hivebase::server {
namespace {

std::vector<int> CoresOfThisThread() {
  cpu_set_t set;
  EXPECT_EQ(sched_getaffinity(0, sizeof(set), &set), 0);
  std::vector<int> cores;
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (CPU_ISSET(core, &set)) cores.push_back(core);
  }
  return cores;
}

void RunOn(const std::vector<int>& cores) {
  cpu_set_t set{};
  for (const int core : cores) CPU_SET(core, &set);
  ASSERT_EQ(sched_setaffinity(0, sizeof(set), &set), 0);
}

// The test's own thread serves.
class ClientAffinityTest : public testing::Test {
 protected:
  void SetUp() override {
    if (all_.size() < 2) GTEST_SKIP() << "it needs two cores";
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    auto* const generic = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof(address);
    ASSERT_EQ(bind(listener_, generic, size), 0);
    ASSERT_EQ(listen(listener_, 1), 0);
    ASSERT_EQ(getsockname(listener_, generic, &size), 0);
    ASSERT_EQ(connect(client_, generic, size), 0);
    served_ = accept(listener_, nullptr, nullptr);
  }

  void TearDown() override {
    for (const int descriptor : {listener_, client_, served_}) close(descriptor);
    RunOn(all_);
  }

  void ServeQuickCalls(ClientAffinity& affinity, int client_core, int calls) const {
    std::thread([&] {
      RunOn({client_core});
      EXPECT_EQ(send(client_, "x", 1, 0), 1);
    }).join();
    for (; calls > 0; --calls) {
      affinity.BeginCall(/*quick=*/true);
      affinity.BeforeWait();
    }
  }

  const std::vector<int> all_ = CoresOfThisThread();
  const int listener_ = socket(AF_INET, SOCK_STREAM, 0);
  const int client_ = socket(AF_INET, SOCK_STREAM, 0);
  int served_ = -1;
};

TEST_F(ClientAffinityTest, FollowsOnlyAStreakOfQuickCalls) {
  ClientAffinity affinity(served_);
  ServeQuickCalls(affinity, all_[0], ClientAffinity::kStreak - 1);
  EXPECT_EQ(CoresOfThisThread(), all_);
  ServeQuickCalls(affinity, all_[0], 1);
  EXPECT_EQ(CoresOfThisThread(), std::vector{all_[0]});
  ServeQuickCalls(affinity, all_[1], ClientAffinity::kCallsBetweenLooks - 1);
  EXPECT_EQ(CoresOfThisThread(), std::vector{all_[0]});
  ServeQuickCalls(affinity, all_[1], 1);
  EXPECT_EQ(CoresOfThisThread(), std::vector{all_[1]});
  affinity.BeginCall(/*quick=*/false);
  EXPECT_EQ(CoresOfThisThread(), all_);
  ServeQuickCalls(affinity, all_[0], 1);
  EXPECT_EQ(CoresOfThisThread(), all_);
}

TEST_F(ClientAffinityTest, WaitsLongerOnceCallsHaveOverlapped) {
  ClientAffinity affinity(served_);
  ServeQuickCalls(affinity, all_[0], ClientAffinity::kStreak);
  affinity.BeginCall(/*quick=*/true, /*overlapped=*/true);
  EXPECT_EQ(CoresOfThisThread(), all_);
  affinity.BeginCall(/*quick=*/false);
  ServeQuickCalls(affinity, all_[0], ClientAffinity::kStreakAfterOverlap - 1);
  EXPECT_EQ(CoresOfThisThread(), all_);
  ServeQuickCalls(affinity, all_[0], 1);
  EXPECT_EQ(CoresOfThisThread(), std::vector{all_[0]});
}

TEST_F(ClientAffinityTest, StaysOnTheCoresThatTheServerWasGiven) {
  RunOn({all_[0]});
  ClientAffinity affinity(served_);
  ServeQuickCalls(affinity, all_[1], ClientAffinity::kStreak);
  EXPECT_EQ(CoresOfThisThread(), std::vector{all_[0]});
}

}  // namespace
}  // namespace hivebase::server
