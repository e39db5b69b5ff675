// The benchmarks that run the program as a user does.

#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <filesystem>

#include "bench.h"

namespace webcl::bench {
namespace {

std::string hostProgram() {
  return std::filesystem::read_symlink("/proc/self/exe").replace_filename("webcl-host");
}

// Returns the peak of resident memory, in MiB.
double run(std::vector<std::string> command, char** environment = environ) {
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  pid_t child = 0;
  int status = 0;
  rusage usage{};
  if (posix_spawnp(&child, words[0], nullptr, nullptr, words.data(), environment) != 0 ||
      wait4(child, &status, 0, &usage) != child || status != 0) {
    throw std::runtime_error(command.front() + " failed");
  }
  return static_cast<double>(usage.ru_maxrss) / 1024;
}

void measureStart() {
  constexpr int kRounds = 101;
  // Variables such as NODE_EXTRA_CA_CERTS slow Node down, which would flatter us.
  char* noVariables = nullptr;
  const std::string host = hostProgram();
  const Comparison times = compare(
      kRounds,
      [&] {
        run({host, "-e", "1"}, &noVariables);
      },
      [&] {
        run({"node", "-e", "1"}, &noVariables);
      });
  std::printf("\nStarting with -e 1: milliseconds, median of %d rounds\n", kRounds);
  std::printf("%12s %12s %8s\n%12.1f %12.1f %8.2f\n", "node", "webcl-host", "ratio",
              1e3 * times.baseline, 1e3 * times.ours, times.ratio);
}

void measureMemory() {
  const auto peakOf = [](const char* what, int count) {
    return run({hostProgram(), "tests/bench/drop.mjs", "--", what, std::to_string(count)});
  };
  peakOf("events", 1);  // so that no measured run has to compile the kernel
  std::printf("\nObjects that a script drops and never releases: peak MiB of the process\n");
  std::printf("%8s %10s %8s %14s %8s\n", "", "count", "peak", "with a tenth", "ratio");
  for (const auto& [what, count] :
       {std::pair("events", 1'000'000), std::pair("buffers", 100'000)}) {
    const double tenth = peakOf(what, count / 10);
    const double whole = peakOf(what, count);
    std::printf("%8s %10d %8.0f %14.0f %8.2f\n", what, count, whole, tenth, whole / tenth);
  }
}

const Benchmark kStart("start", measureStart, Benchmark::Order::First);
const Benchmark kMemory("memory", measureMemory, Benchmark::Order::First);

}  // namespace
}  // namespace webcl::bench
