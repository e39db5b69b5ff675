// What the guards cost, and what tuning gains, on eight kernels.

#include <CL/cl.h>

#include <array>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <random>
#include <sstream>

#include "bench.h"
#include "relaxation.h"
#include "scripted.h"

namespace webcl::bench {
namespace {

constexpr int kRounds = 21;
constexpr double kSecondsPerRound = 0.015;
// The host tries other groups only in a loop that has run for a while.
constexpr int kWarmingRounds = 24;
constexpr std::array kNames{"stencil",   "saxpy", "product", "reduction",
                            "histogram", "nbody", "gather",  "paths"};

std::string kernelSource() {
  std::ostringstream source;
  source << std::ifstream("tests/bench/kernels.cl").rdbuf();
  return source.str();
}

struct Contender : Scripted {
  explicit Contender(bool HostOptions::*flag = nullptr)
      : Scripted("tests/bench/kernels.js", {kernelSource()}, optionsWith(flag)) {
    runModule("import { args } from 'webcl/system'; prepare(globalThis.source = args[0])");
  }

  std::function<void()> launching(int count) {
    return [this, count] { run("launch(" + std::to_string(count) + ")"); };
  }

  static HostOptions optionsWith(bool HostOptions::*flag) {
    HostOptions options;
    if (flag != nullptr) options.*flag = true;
    return options;
  }
};

void measureKernels() {
  Contender guarded;
  Contender trusted(&HostOptions::trusted);
  Contender untuned(&HostOptions::noTune);
  std::printf("\nEight kernels on %s: microseconds a launch\n", guarded.device().name.c_str());
  std::printf("%10s %10s %10s %14s %16s\n", "kernel", "guarded", "--trusted", "over trusted",
              "over --no-tune");
  double product = 1;
  for (const std::string name : kNames) {
    std::string hash;
    for (Contender* contender : {&guarded, &trusted, &untuned}) {
      const std::string own = contender->run("choose('" + name + "'); launch(1); printHash()");
      if (!hash.empty() && own != hash) std::printf("%s: the results differ\n", name.c_str());
      hash = own;
    }
    int count = 1;
    while (secondsOf(untuned.launching(count)) < kSecondsPerRound) count *= 2;
    for (int round = 0; round < kWarmingRounds; ++round) {
      for (Contender* contender : {&guarded, &trusted}) contender->launching(count)();
    }
    const Comparison guards = compare(kRounds, guarded.launching(count), trusted.launching(count));
    const Comparison tuning = compare(kRounds, guarded.launching(count), untuned.launching(count));
    std::printf("%10s %10.1f %10.1f %14.2f %16.2f\n", name.c_str(), 1e6 * guards.ours / count,
                1e6 * guards.baseline / count, guards.ratio, tuning.ratio);
    product *= guards.ratio;
  }
  std::printf("%32s %14.2f\n", "geometric mean", std::pow(product, 1.0 / kNames.size()));
}

void measureBuilds() {
  constexpr int kBuildRounds = 7;
  Contender guarded;
  cl_device_id device = findDevice(guarded.device().name.c_str());
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  // No cache has seen a source that ends with this.
  const auto novelty = [] {
    return "kernel void k(global uint* a) { *a = " + std::to_string(std::random_device()()) +
           "u; }";
  };
  const auto inC = [&] {
    const std::string source = kernelSource() + novelty();
    const char* text = source.c_str();
    cl_program program = clCreateProgramWithSource(context, 1, &text, nullptr, nullptr);
    if (clBuildProgram(program, 1, &device, "", nullptr, nullptr) != CL_SUCCESS) {
      throw std::runtime_error("the driver cannot build kernels.cl");
    }
    clReleaseProgram(program);
  };
  const Comparison times = compare(
      kBuildRounds, [&] { guarded.run("build(source + '" + novelty() + "')"); }, inC);
  clReleaseContext(context);
  std::printf("\nAn uncached build of all eight on %s: %.0f ms, and %.0f ms from C; ratio %.2f\n",
              guarded.device().name.c_str(), 1e3 * times.ours, 1e3 * times.baseline, times.ratio);
}

const Benchmark kKernels("kernels", measureKernels);
const Benchmark kBuilds("builds", measureBuilds);

}  // namespace
}  // namespace webcl::bench
