#include <string>

#include "bench/embedded/comparison.h"
#include "benchmark/benchmark.h"

int main(int argc, char** argv) {
  if (argc == 3 && std::string(argv[1]) == hivebase::bench::kLoadAndScanFlag) {
    hivebase::bench::LoadAndScan(std::stoll(argv[2]));
    return 0;
  }
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 1;
  // First, while this process is small.
  hivebase::bench::RegisterMemoryBenchmarks();
  hivebase::bench::RegisterStartBenchmarks();
  hivebase::bench::RegisterCodecBenchmarks();
  hivebase::bench::RegisterTableBenchmarks();
  hivebase::bench::RegisterGrowthBenchmarks();
  hivebase::bench::RegisterCycleBenchmarks();
  benchmark::RunSpecifiedBenchmarks();
  return 0;
}
