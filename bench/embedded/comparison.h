// Times Hivebase beside a baseline.

#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>

namespace hivebase::bench {

inline constexpr int kRepetitions = 5;

// Does the work once and returns the seconds that the part to be measured took.
using Trial = std::function<double()>;

double SecondsOf(const std::function<void()>& work);

struct Sides {
  Trial hivebase;
  Trial baseline;
  int64_t items = 1;  // In each trial.
  std::map<std::string, double> other_figures;
};

// Does `count` steps with what `start` returns. The baseline is the first `window` of them, and
// Hivebase's side the last.
using Step = std::function<void(int64_t serial)>;
Sides EndBesideStart(int64_t count, int64_t window, std::function<Step()> start);

// Registers a benchmark that runs the sides in turn, five times, and reports each one's items a
// second and `ratio`, the baseline's time over Hivebase's. `prepare` is called only if it runs.
void Compare(const std::string& name, std::function<Sides()> prepare);

void RegisterTableBenchmarks();
void RegisterCodecBenchmarks();
void RegisterStartBenchmarks();
void RegisterGrowthBenchmarks();
void RegisterCycleBenchmarks();
void RegisterMemoryBenchmarks();

// What the memory benchmark runs in a process of its own, given this flag and a count.
inline constexpr const char* kLoadAndScanFlag = "--load_and_scan";
void LoadAndScan(int64_t rows);

}  // namespace hivebase::bench
