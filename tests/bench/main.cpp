#include <array>
#include <cstdio>
#include <set>
#include <stdexcept>
#include <string>

#include "bench.h"

int main(int count, char** arguments) try {
  using namespace webcl::bench;
  // A child's peak memory starts at its parent's, so the processes run before a driver loads here.
  const std::array<std::pair<std::string, void (*)()>, 4> benchmarks{
      {{"start", measureStart}, {"memory", measureMemory}, {"launch", measureLaunches}, {"frames", measureFrames}}};
  const std::set<std::string> wanted(arguments + 1, arguments + count);
  for (const std::string& name : wanted) {
    const auto isNamed = [&](const auto& benchmark) { return benchmark.first == name; };
    if (std::any_of(benchmarks.begin(), benchmarks.end(), isNamed)) continue;
    throw std::runtime_error("the benchmarks are start, memory, launch and frames, not " + name);
  }
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  for (const auto& [name, measure] : benchmarks) {
    if (wanted.empty() || wanted.contains(name)) measure();
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "webcl-bench: %s\n", error.what());
  return 1;
}
