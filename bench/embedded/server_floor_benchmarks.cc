// The CPU time that any server on RocksDB must spend on one call over loopback: one recv, one Get
// or Put of a whole row, and one send, with no protocol and none of HBase's rules.

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <memory>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "bench/embedded/comparison.h"
#include "bench/embedded/standard_table.h"
#include "benchmark/benchmark.h"
#include "engine/storage/store_options.h"
#include "rocksdb/db.h"

namespace hivebase::bench {
namespace {

constexpr int kFloorCalls = 20'000;
constexpr size_t kKeyBytes = 14;
constexpr size_t kStoredRowBytes = 80;
// The size of the standard row as HBase's KeyValues, which one of a call's two messages carries.
constexpr size_t kSentRowBytes = 370;
// About what the Java client computes between two calls, while the server's thread sleeps.
constexpr std::chrono::microseconds kClientTime{50};

// Returns the server's end and the client's.
std::pair<int, int> ConnectOverLoopback() {
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  auto* const name = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  const int listener = socket(AF_INET, SOCK_STREAM, 0);
  const int client = socket(AF_INET, SOCK_STREAM, 0);
  Check(bind(listener, name, size) == 0 && listen(listener, 1) == 0 &&
            getsockname(listener, name, &size) == 0 && connect(client, name, size) == 0,
        "connect");
  const int server = accept(listener, nullptr, nullptr);
  close(listener);
  const int on = 1;
  for (const int end : {server, client}) setsockopt(end, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  return {server, client};
}

void MakeCalls(int connection, const std::vector<SourceRow>& rows, size_t request_bytes) {
  std::array<char, kSentRowBytes> message{};
  for (const SourceRow& row : rows) {
    const auto until = std::chrono::steady_clock::now() + kClientTime;
    while (std::chrono::steady_clock::now() < until) benchmark::ClobberMemory();
    row.key.copy(message.data(), kKeyBytes);
    Check(send(connection, message.data(), request_bytes, 0) > 0 &&
              recv(connection, message.data(), message.size(), 0) > 0,
          "call");
  }
  close(connection);
}

// Returns the CPU seconds of a call.
double ServeCalls(rocksdb::DB& db, const std::vector<SourceRow>& rows, bool puts) {
  const auto [server, client] = ConnectOverLoopback();
  const std::jthread caller(MakeCalls, client, std::cref(rows), puts ? kSentRowBytes : kKeyBytes);
  std::array<char, kSentRowBytes> message{};
  const rocksdb::Slice key(message.data(), kKeyBytes);
  std::string value(kStoredRowBytes, 'v');
  const double start = CpuSeconds(CLOCK_THREAD_CPUTIME_ID);
  while (recv(server, message.data(), message.size(), 0) > 0) {
    Check((puts ? db.Put({}, key, value) : db.Get({}, key, &value)).ok(), "serve");
    send(server, message.data(), puts ? 1 : kSentRowBytes, 0);
  }
  close(server);
  return (CpuSeconds(CLOCK_THREAD_CPUTIME_ID) - start) / static_cast<double>(rows.size());
}

void MeasureServerFloor(benchmark::State& state) {
  const test::TemporaryDirectory folder;
  std::unique_ptr<rocksdb::DB> db;
  Check(engine::OpenRocksDb(engine::StoreOptions(), folder.path(), db).ok(), "open");
  for (const SourceRow& row : MakeRows(KeyOrder::kSorted))
    Check(db->Put({}, row.key, std::string(kStoredRowBytes, 'v')).ok(), "put");
  Check(db->CompactRange({}, nullptr, nullptr).ok(), "compact");
  std::vector<SourceRow> scattered = MakeRows(KeyOrder::kRandom);
  scattered.resize(std::min<size_t>(scattered.size(), kFloorCalls));
  ServeCalls(*db, scattered, /*puts=*/false);  // Warms the cache.
  while (state.KeepRunning()) {
    state.counters["get_us"] = 1e6 * ServeCalls(*db, scattered, /*puts=*/false);
    state.counters["put_us"] =
        1e6 * ServeCalls(*db, MakeRows(RowCount(), kFloorCalls), /*puts=*/true);
  }
}

}  // namespace

void RegisterServerFloorBenchmarks() {
  benchmark::RegisterBenchmark("server_floor", MeasureServerFloor)
      ->Iterations(1)
      ->Repetitions(kRepetitions)
      ->DisplayAggregatesOnly()
      ->Unit(benchmark::kMillisecond);
}

}  // namespace hivebase::bench
