// webcl/mpi against MPI in C, and two ranks against two threads.

#include <array>
#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <string>

#include "bench.h"

namespace webcl::bench {
namespace {

constexpr int kRounds = 7;

std::string onTwoRanks(const std::string& command) {
  return "tests/mpi/launch.sh --timeout 60 -n 2 " + command;
}

// One figure of two programs, which take turns.
struct Figures {
  std::vector<double> baseline;
  std::vector<double> ours;
};

void measurePingPong() {
  constexpr std::array kSizes{8, 16 << 10, 64 << 10, 256 << 10, 1 << 20, 4 << 20, 16 << 20};
  std::string sizes;
  for (const int size : kSizes) sizes += " " + std::to_string(size);
  std::array<Figures, kSizes.size()> all;
  for (int round = 0; round < kRounds; ++round) {
    std::istringstream inC(outputOf(onTwoRanks(R"("$BUILT"/mpi-ping-pong)" + sizes)));
    std::istringstream inScript(outputOf(
        onTwoRanks(R"("$BUILT"/webcl-host --allow-mpi tests/mpi/ping-pong.mjs --)" + sizes)));
    for (Figures& figures : all) {
      inC >> figures.baseline.emplace_back();
      inScript >> figures.ours.emplace_back();
    }
  }
  std::printf("\nPing-pong of two ranks: microseconds one way, median of %d rounds\n", kRounds);
  std::printf("%10s %10s %12s %8s\n", "bytes", "C", "webcl-host", "ratio");
  for (size_t index = 0; index < kSizes.size(); ++index) {
    const double baseline = medianOf(all[index].baseline);
    const double ours = medianOf(all[index].ours);
    std::printf("%10d %10.2f %12.2f %8.2f\n", kSizes[index], 1e6 * baseline, 1e6 * ours,
                ours / baseline);
  }
}

// The demo ends with the lines "1.5 ms a step" and "checksum HEX".
double millisecondsIn(const std::string& output) {
  return std::stod(output.substr(output.rfind('\n', output.rfind(" ms a step"))));
}

void measureRanks() {
  const std::string demo =
      R"("$BUILT"/webcl-host --allow-mpi --device cpu demos/relaxation-mpi.mjs -- 4096 51)";
  const auto threads = [](const std::string& count) {
    return "POCL_MAX_PTHREAD_COUNT=" + count + " POCL_CPU_MAX_CU_COUNT=" + count + " ";
  };
  Figures figures;
  for (int round = 0; round < kRounds; ++round) {
    const std::string whole = outputOf(threads("2") + demo);
    const std::string split = outputOf(threads("1") + onTwoRanks(demo));
    if (!split.ends_with(whole.substr(whole.rfind("checksum")))) {
      throw std::runtime_error("one rank and two have different checksums");
    }
    figures.baseline.push_back(millisecondsIn(whole));
    figures.ours.push_back(millisecondsIn(split));
  }
  const double threaded = medianOf(figures.baseline);
  const double ranked = medianOf(figures.ours);
  std::printf("\nRelaxation at n = 4096 on PoCL: milliseconds a step, median of %d rounds\n",
              kRounds);
  std::printf("%22s %22s %12s\n%22.2f %22.2f %11.0f%%\n", "1 process, 2 threads",
              "2 ranks, 1 thread each", "efficiency", threaded, ranked, 100 * threaded / ranked);
}

void measureHalos() {
  std::fputs(outputOf(R"("$BUILT"/webcl-host --allow-mpi tests/mpi/halo.mjs)").c_str(), stdout);
}

const Benchmark kHalos("halos", measureHalos);
const Benchmark kPingPong("ping-pong", measurePingPong);
const Benchmark kRanks("ranks", measureRanks);

}  // namespace
}  // namespace webcl::bench
