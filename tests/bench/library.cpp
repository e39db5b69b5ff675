// Runs library.py for the other libraries' times, and then library.mjs, which prints the table.

#include <cstdio>
#include <cstdlib>

#include "bench.h"
#include "webcl/host.h"

namespace webcl::bench {
namespace {

void measureLibrary() {
  HostOptions options;
  if (const char* device = std::getenv("WEBCL_DEVICE")) options.device = device;
  options.arguments = {outputOf(R"("${PYTHON:-/usr/bin/python3}" tests/bench/library.py)")};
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
