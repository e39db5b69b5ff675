#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace webcl::bench {

// Each file lists its own, as a constant. `measure` prints a table, and may read files of
// tests/bench, so the program runs from the repository's root.
struct Benchmark {
  // A child's peak memory starts at its parent's, so those that measure it run before a driver
  // loads here.
  enum class Order : uint8_t { First, Any };

  Benchmark(const char* name, void (*measure)(), Order order = Order::Any) noexcept;
};

inline double secondsOf(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

inline double medianOf(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

// Runs a shell command, which finds the programs of this build in $BUILT. Throws if it fails.
std::string outputOf(const std::string& command);

// Medians, in seconds. The ratio is ours over the baseline's, taken within each round.
struct Comparison {
  double ours;
  double baseline;
  double ratio;
};

// Alternates the two, and which goes first, so that a machine's drift falls on both alike.
inline Comparison compare(int rounds, const std::function<void()>& ours,
                          const std::function<void()>& baseline) {
  std::vector<double> ourTimes(rounds);
  std::vector<double> baselineTimes(rounds);
  std::vector<double> ratios(rounds);
  for (int round = 0; round < rounds; ++round) {
    if (round % 2 == 0) baselineTimes[round] = secondsOf(baseline);
    ourTimes[round] = secondsOf(ours);
    if (round % 2 != 0) baselineTimes[round] = secondsOf(baseline);
    ratios[round] = ourTimes[round] / baselineTimes[round];
  }
  return {medianOf(ourTimes), medianOf(baselineTimes), medianOf(ratios)};
}

}  // namespace webcl::bench
