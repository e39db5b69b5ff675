#include <cstdio>
#include <stdexcept>
#include <string>

#include "bench.h"

int main(int count, char** arguments) try {
  using namespace webcl::bench;
  std::vector<std::string> wanted(arguments + 1, arguments + count);
  // A child's peak memory starts at its parent's, so the processes run before a driver loads here.
  if (wanted.empty()) wanted = {"start", "memory", "launch"};
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  for (const std::string& name : wanted) {
    if (name == "launch") {
      measureLaunches();
    } else if (name == "start") {
      measureStart();
    } else if (name == "memory") {
      measureMemory();
    } else {
      throw std::runtime_error("the benchmarks are start, memory and launch, not " + name);
    }
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "webcl-bench: %s\n", error.what());
  return 1;
}
