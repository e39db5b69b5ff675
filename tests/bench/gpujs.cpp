// gpujs.mjs does the measuring.

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>

#include "bench.h"

namespace webcl::bench {
namespace {

void measureGpuJs() {
  const auto host = std::filesystem::read_symlink("/proc/self/exe").replace_filename("webcl-host");
  setenv("WEBCL_HOST", host.c_str(), 1);
  std::fflush(stdout);
  // NOLINTNEXTLINE(bugprone-command-processor): the command is fixed
  if (std::system(R"(node tests/bench/gpujs.mjs "$WEBCL_HOST")") != 0) {
    throw std::runtime_error("tests/bench/gpujs.mjs failed");
  }
}

const Benchmark kGpuJs("gpujs", measureGpuJs);

}  // namespace
}  // namespace webcl::bench
