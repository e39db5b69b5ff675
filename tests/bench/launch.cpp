#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "bench.h"
#include "host/tools.h"
#include "relaxation.h"

namespace webcl::bench {
namespace {

constexpr int kRounds = 21;
constexpr double kSecondsPerRound = 0.15;

void require(const Result& result) {
  if (!result) throw std::runtime_error(result.error ? result.error->format() : "the run stopped");
}

std::string defaultDevice(Host& host) {
  for (const tools::DeviceSummary& device : tools::listDevices(host)) {
    if (device.isDefault) return device.name;
  }
  throw std::logic_error("no device is the default");
}

void measureLaunches() {
  std::ostringstream source;
  source << std::ifstream("tests/bench/relaxation.cl").rdbuf();
  std::string printed;
  HostOptions options;
  if (const char* device = std::getenv("WEBCL_DEVICE")) options.device = device;
  options.arguments = {source.str()};
  options.onOutput = [&](Stream, std::string_view text) { printed = text; };
  Host host(options);
  require(host.runFile("tests/bench/relaxation.js"));
  const std::string device = defaultDevice(host);

  std::printf("\nThe relaxation loop on %s: microseconds a launch, median of %d rounds\n",
              device.c_str(), kRounds);
  std::printf("%6s %10s %12s %12s %8s\n", "n", "launches", "C", "webcl-host", "ratio");
  for (const int size : {64, 256, 1024, 4096}) {
    require(host.runModule("import { args } from 'webcl/system'; prepare(args[0], " +
                           std::to_string(size) + ")"));
    Relaxation* grid = prepareRelaxation(device.c_str(), source.str().c_str(), size);
    int launches = 2;
    const auto ours = [&] { require(host.runScript("relax(" + std::to_string(launches) + ")")); };
    const auto baseline = [&] { relax(grid, launches); };
    // The first launch compiles; the rest of this finds how many fill a round.
    compare(1, ours, baseline);
    while (compare(1, ours, baseline).baseline < kSecondsPerRound / 2) launches *= 2;

    const Comparison times = compare(kRounds, ours, baseline);
    require(host.runScript("printProbe()"));
    if (std::stod(printed) != probeRelaxation(grid)) throw std::runtime_error("the results differ");
    releaseRelaxation(grid);
    std::printf("%6d %10d %12.2f %12.2f %8.2f\n", size, launches, 1e6 * times.baseline / launches,
                1e6 * times.ours / launches, times.ratio);
  }
}

const Benchmark kLaunch("launch", measureLaunches);

}  // namespace
}  // namespace webcl::bench
