// A hot spot on a plate. The application owns the plate, and a user's script says how it changes.
// Usage: embed-demo [SCRIPT.mjs]

#include <webcl/host.h>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <numeric>

namespace {

constexpr int kWidth = 64;
constexpr int kHeight = 32;
constexpr int kSteps = 120;

webcl::Value require(const webcl::Result& result) {
  if (!result) throw std::runtime_error(result.format());
  return result.value;
}

double totalHeat(const std::vector<float>& plate) {
  return std::accumulate(plate.begin(), plate.end(), 0.0);
}

void draw(const std::vector<float>& plate) {
  constexpr std::string_view kShades = " .:-=+*#%@";
  for (int y = 0; y < kHeight; y += 2) {
    for (int x = 0; x < kWidth; ++x) {
      // The script may have left anything here, NaN included.
      const float heat = plate[y * kWidth + x];
      std::cout << kShades[heat > 0 ? static_cast<size_t>(std::min(heat / 2, 9.0F)) : 0];
    }
    std::cout << '\n';
  }
}

webcl::HostOptions optionsForUsersScripts() {
  webcl::HostOptions options;
  options.limits.time = std::chrono::seconds(60);
  options.limits.heapBytes = 128 << 20;
  options.limits.arrayBufferBytes = 128 << 20;
  options.limits.deviceBytes = 256 << 20;
  options.stoppableKernels = true;
  options.reportBounds = true;
  options.onOutput = [](webcl::Stream stream, std::string_view text) {
    (stream == webcl::Stream::Output ? std::cout : std::cerr) << text;
  };
  return options;
}

}  // namespace

int main(int count, char** arguments) try {
  std::vector<float> plate(kWidth * kHeight);
  plate[kHeight / 2 * kWidth + kWidth / 3] = 6000;
  plate[kHeight / 2 * kWidth + 2 * kWidth / 3] = 3000;
  const double heatBefore = totalHeat(plate);

  webcl::Host host(optionsForUsersScripts());
  require(host.defineModule("plate", {{"width", kWidth}, {"height", kHeight}}));
  const webcl::Value script = require(host.runFile(count > 1 ? arguments[1] : DEFAULT_SCRIPT));
  require(host.runLoop());

  for (int step = 0; step < kSteps; ++step) {
    // The script has the plate until the end of this block, and no copy is made.
    const webcl::Loan loan = host.lend(std::span(plate));
    require(host.await(host.callMethod(script, "step", {loan.array(), 0.2})));
  }

  draw(plate);
  const double heatAfter = totalHeat(plate);
  const bool isConserved = std::abs(heatAfter - heatBefore) < 1e-4 * heatBefore;
  std::cout << (isConserved ? "heat is conserved: " : "heat has changed: ") << heatBefore
            << " before, " << heatAfter << " after " << kSteps << " steps\n";
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what();
  return 1;
}
