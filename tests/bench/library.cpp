// Runs library.py for the other libraries' times, and then library.mjs, which prints the table.

#include <array>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include "bench.h"
#include "webcl/host.h"

namespace webcl::bench {
namespace {

std::string measureOtherLibraries() {
  // NOLINTNEXTLINE(bugprone-command-processor): the shell chooses the interpreter
  std::FILE* pipe = popen(R"("${PYTHON:-/usr/bin/python3}" tests/bench/library.py)", "r");
  if (pipe == nullptr) throw std::runtime_error("cannot start a shell");
  std::array<char, 1 << 14> json{};
  const size_t length = std::fread(json.data(), 1, json.size(), pipe);
  if (pclose(pipe) != 0) throw std::runtime_error("tests/bench/library.py failed");
  return {json.data(), length};
}

void measureLibrary() {
  HostOptions options;
  if (const char* device = std::getenv("WEBCL_DEVICE")) options.device = device;
  options.arguments = {measureOtherLibraries()};
  options.onOutput = [](Stream, std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stdout);
  };
  Host host(options);
  Result result = host.runFile("tests/bench/library.mjs");
  if (result) result = host.runLoop();
  if (!result) throw std::runtime_error(result.error ? result.error->format() : "the run stopped");
}

const Benchmark kLibrary("library", measureLibrary);

}  // namespace
}  // namespace webcl::bench
