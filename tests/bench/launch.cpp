#include <cstdio>
#include <fstream>
#include <sstream>

#include "bench.h"
#include "relaxation.h"
#include "scripted.h"

namespace webcl::bench {
namespace {

constexpr int kRounds = 15;
constexpr int kRoundsForOthers = 5;
constexpr double kSecondsPerRound = 0.05;
// The host tries other groups only in a loop that has run for a while.
constexpr int kWarmingRounds = 4;
constexpr int kWarmingLaunches = 48;

using Loop = std::function<void(int launches)>;

int launchesForRound(const Loop& loop) {
  int launches = 2;
  loop(launches);  // which compiles
  while (secondsOf([&] { loop(launches); }) < kSecondsPerRound) launches *= 2;
  return launches;
}

double secondsPerLaunch(const Loop& loop) {
  const int launches = launchesForRound(loop);
  std::vector<double> times(kRoundsForOthers);
  for (double& time : times) time = secondsOf([&] { loop(launches); }) / launches;
  return medianOf(times);
}

struct Row {
  int size;
  int launches;
  Comparison times{};
  double byHand = 0;
  double inScript = 0;
  double floor = 0;
  double inPython = 0;
};

Row measureSize(Scripted& script, const std::string& source, int size) {
  script.runModule("import { args } from 'webcl/system'; prepare(args[0], " + std::to_string(size) +
                   ")");
  Relaxation* grid = prepareRelaxation(script.device().name.c_str(), source.c_str(), size);
  const auto call = [&](const std::string& function) -> Loop {
    return [&, function](int count) { script.run(function + "(" + std::to_string(count) + ")"); };
  };
  const Loop ours = call("relax");
  // Whatever C runs, the script runs too, so that the grids can be compared.
  int owed = 0;
  const Loop baseline = [&](int launches) {
    relax(grid, launches);
    owed += launches;
  };
  Row row{size, launchesForRound(baseline)};
  baseline(std::max(kWarmingRounds * row.launches, kWarmingLaunches));
  ours(owed);
  row.times = compare(
      kRounds, [&] { ours(row.launches); }, [&] { baseline(row.launches); });
  if (std::stoul(script.run("printHash()")) != hashRelaxation(grid)) {
    throw std::runtime_error("the results differ");
  }
  row.byHand = secondsPerLaunch([&](int launches) { relaxByHand(grid, launches); });
  row.floor = secondsPerLaunch([&](int launches) { streamGrids(grid, launches); });
  row.inScript = secondsPerLaunch(call("relaxInScript"));
  releaseRelaxation(grid);
  return row;
}

// Leaves the times at 0 if PyOpenCL is not installed.
void measurePython(std::vector<Row>& rows, const std::string& device) {
  setenv("BENCH_DEVICE", device.c_str(), 1);
  std::string command =
      R"("${PYTHON:-/usr/bin/python3}" tests/bench/relaxation.py "$BENCH_DEVICE")";
  for (const Row& row : rows) {
    command += " " + std::to_string(row.size) + " " + std::to_string(row.launches);
  }
  std::istringstream times(outputOf(command + " || true"));
  for (Row& row : rows) times >> row.inPython;
}

void measureLaunches() {
  std::ostringstream source;
  source << std::ifstream("tests/bench/relaxation.cl").rdbuf();
  Scripted script("tests/bench/relaxation.js", {source.str()});
  const std::string device = script.device().name;
  std::vector<Row> rows;
  for (const int size : {64, 256, 1024, 4096})
    rows.push_back(measureSize(script, source.str(), size));
  measurePython(rows, device);

  std::printf("\nThe relaxation loop on %s: microseconds a launch\n", device.c_str());
  std::printf("%6s %11s %13s %10s %10s %11s %10s %11s\n", "n", "webcl-host", "C as written",
              "C by hand", "PyOpenCL", "JavaScript", "floor", "C over ours");
  for (const Row& row : rows) {
    std::printf("%6d %11.1f %13.1f %10.1f ", row.size, 1e6 * row.times.ours / row.launches,
                1e6 * row.times.baseline / row.launches, 1e6 * row.byHand);
    if (row.inPython > 0) {
      std::printf("%10.1f", 1e6 * row.inPython);
    } else {
      std::printf("%10s", "-");
    }
    std::printf(" %11.1f %10.1f %11.2f\n", 1e6 * row.inScript, 1e6 * row.floor,
                1 / row.times.ratio);
  }
}

const Benchmark kLaunch("launch", measureLaunches);

}  // namespace
}  // namespace webcl::bench
