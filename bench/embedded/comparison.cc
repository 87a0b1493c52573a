#include "bench/embedded/comparison.h"

#include <chrono>
#include <memory>
#include <optional>
#include <utility>

#include "benchmark/benchmark.h"

namespace hivebase::bench {

double SecondsOf(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

Sides EndBesideStart(int64_t count, int64_t window, std::function<Step()> start) {
  const auto end_seconds = std::make_shared<double>();
  const auto run = [=, start = std::move(start)] {
    const Step step = start();
    const auto time = [&](int64_t begin, int64_t end) {
      return SecondsOf([&] {
        for (int64_t serial = begin; serial < end; ++serial) step(serial);
      });
    };
    const double start_seconds = time(0, window);
    time(window, count - window);
    *end_seconds = time(count - window, count);
    return start_seconds;
  };
  return {.hivebase = [=] { return *end_seconds; }, .baseline = run, .items = window};
}

void Compare(const std::string& name, std::function<Sides()> prepare) {
  struct Prepared {
    std::optional<Sides> sides;
    int runs = 0;
  };
  const auto run = [prepare = std::move(prepare),
                    prepared = std::make_shared<Prepared>()](benchmark::State& state) {
    if (!prepared->sides) prepared->sides = prepare();
    const Sides& sides = *prepared->sides;
    while (state.KeepRunning()) {
      const double baseline = sides.baseline();
      const double hivebase = sides.hivebase();
      state.SetIterationTime(hivebase);
      state.counters["hivebase/s"] = static_cast<double>(sides.items) / hivebase;
      state.counters["baseline/s"] = static_cast<double>(sides.items) / baseline;
      state.counters["ratio"] = baseline / hivebase;
      for (const auto& [figure, value] : sides.other_figures) state.counters[figure] = value;
    }
    if (++prepared->runs == kRepetitions) prepared->sides.reset();
  };
  benchmark::RegisterBenchmark(name.c_str(), run)
      ->Iterations(1)
      ->Repetitions(kRepetitions)
      ->UseManualTime()
      ->DisplayAggregatesOnly()
      ->Unit(benchmark::kMillisecond);
}

}  // namespace hivebase::bench
