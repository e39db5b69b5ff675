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
  std::vector<Comparison> all;
  for (int round = 0; round < rounds; ++round) {
    Comparison& times = all.emplace_back();
    if (round % 2 == 0) times.baseline = secondsOf(baseline);
    times.ours = secondsOf(ours);
    if (round % 2 != 0) times.baseline = secondsOf(baseline);
    times.ratio = times.ours / times.baseline;
  }
  const auto median = [&](double Comparison::*member) {
    std::sort(all.begin(), all.end(),
              [&](const auto& left, const auto& right) { return left.*member < right.*member; });
    return all[all.size() / 2].*member;
  };
  return {median(&Comparison::ours), median(&Comparison::baseline), median(&Comparison::ratio)};
}

}  // namespace webcl::bench
