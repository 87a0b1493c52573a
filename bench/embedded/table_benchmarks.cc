// Inserts, bulk loads, scans and lookups on the standard table, each beside bare RocksDB.

#include <algorithm>
#include <memory>
#include <numeric>
#include <vector>

#include "bench/embedded/bare_store.h"
#include "bench/embedded/comparison.h"
#include "bench/embedded/standard_table.h"
#include "hivebase/bulk_load.h"

namespace hivebase::bench {
namespace {

using Rows = std::shared_ptr<const std::vector<SourceRow>>;

Rows SharedRows(KeyOrder order) {
  return std::make_shared<const std::vector<SourceRow>>(MakeRows(order));
}

template <typename Store>
std::shared_ptr<Store> Loaded(Storage storage) {
  auto store = std::make_shared<Store>(storage);
  store->Insert(MakeRows(KeyOrder::kSorted));
  store->Compact();
  Check(store->SumByScan() == SumOfValues(), "the load lost values");  // Also warms the cache.
  return store;
}

template <typename Store>
Trial InsertTrial(Storage storage, const Rows& rows, bool overwrite) {
  return [=] {
    const auto store = overwrite ? Loaded<Store>(storage) : std::make_shared<Store>(storage);
    return SecondsOf([&] { store->Insert(*rows); });
  };
}

Sides Inserts(Storage storage, KeyOrder order, bool overwrite) {
  const Rows rows = SharedRows(order);
  return {InsertTrial<MappedStore>(storage, rows, overwrite),
          InsertTrial<BareStore>(storage, rows, overwrite), RowCount()};
}

// The HFiles are uncompressed, as HBase writes them by default.
Sides BulkLoads(Storage storage) {
  const Rows rows = SharedRows(KeyOrder::kSorted);
  const auto files = std::make_shared<test::TemporaryDirectory>();
  WriteStandardHFiles(storage, *rows, files->path());
  const auto load = [=] {
    const MappedStore store(storage);
    const double seconds = SecondsOf(
        [&] { Check(BulkLoad(store.database(), "file://" + files->path(), "standard").status()); });
    Check(store.SumByScan() == SumOfValues(), "the bulk load lost values");
    return seconds;
  };
  return {load, InsertTrial<BareStore>(storage, rows, /*overwrite=*/false), RowCount()};
}

template <typename Store>
Trial ScanTrial(std::shared_ptr<Store> store) {
  return [store = std::move(store), expected = SumOfValues()] {
    return SecondsOf([&] { Check(store->SumByScan() == expected, "the scan misread values"); });
  };
}

std::vector<double> RunBackToBack(const Trial& trial) {
  std::vector<double> seconds(kRepetitions);
  std::ranges::generate(seconds, trial);
  return seconds;
}

Trial Replay(const std::vector<double>& seconds) {
  return [seconds, next = size_t{0}]() mutable { return seconds[next++ % seconds.size()]; };
}

// The scans start straight after the last write, while RocksDB is still merging.
Sides ScansAfterOverwrites(Storage storage) {
  const auto store = Loaded<MappedStore>(storage);
  const Trial scan = ScanTrial(store);
  const std::vector<double> before = RunBackToBack(scan);
  const Rows rows = SharedRows(KeyOrder::kSorted);
  for (int i = 0; i < 10; ++i) store->Insert(*rows);
  const std::vector<double> after = RunBackToBack(scan);
  return {Replay(after), Replay(before), RowCount(), {{"ratio_of_first", before[0] / after[0]}}};
}

template <typename Store>
Trial GetTrial(Storage storage, const Rows& rows) {
  return [store = Loaded<Store>(storage), rows] {
    return SecondsOf([&] {
      for (const SourceRow& row : *rows) {
        Check(store->SumOfRow(row.key) == std::reduce(row.values.begin(), row.values.end()),
              "the get misread values");
      }
    });
  };
}

Sides Gets(Storage storage) {
  std::vector<SourceRow> sample = MakeRows(KeyOrder::kRandom);
  sample.resize(std::min<size_t>(sample.size(), 200'000));
  const Rows rows = std::make_shared<const std::vector<SourceRow>>(std::move(sample));
  return {GetTrial<MappedStore>(storage, rows), GetTrial<BareStore>(storage, rows),
          std::ssize(*rows)};
}

}  // namespace

void RegisterTableBenchmarks() {
  for (const Storage storage : {Storage::kString, Storage::kBinary}) {
    const std::string suffix = storage == Storage::kString ? "/string" : "/binary";
    Compare("scan" + suffix, [=] {
      return Sides{ScanTrial(Loaded<MappedStore>(storage)), ScanTrial(Loaded<BareStore>(storage)),
                   RowCount()};
    });
    Compare("get" + suffix, [=] { return Gets(storage); });
    Compare("insert_sorted" + suffix, [=] { return Inserts(storage, KeyOrder::kSorted, false); });
    Compare("insert_random" + suffix, [=] { return Inserts(storage, KeyOrder::kRandom, false); });
    Compare("overwrite" + suffix, [=] { return Inserts(storage, KeyOrder::kSorted, true); });
    Compare("bulk_load" + suffix, [=] { return BulkLoads(storage); });
    Compare("scan_overwritten" + suffix, [=] { return ScansAfterOverwrites(storage); });
  }
}

}  // namespace hivebase::bench
