#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>

#include "bench.h"
#include "frame_baselines.h"
#include "webcl/host.h"

namespace webcl::bench {
namespace {

constexpr int kRounds = 21;
constexpr int kFramesPerRound = 50;
constexpr int kLongRun = 10'000;

// A host that draws frames by one route of frames.js.
class Route {
 public:
  explicit Route(const std::string& name) : host_(options()) {
    require(host_.runFile("tests/bench/frames.js"));
    require(host_.runModule("import { args } from 'webcl/system'; prepare('" + name + "', args)"));
    require(host_.runScript("draw(1, true)"));
  }

  std::string deviceName() {
    require(host_.runScript(
        "console.log(queue.getInfo(WebCL.QUEUE_DEVICE).getInfo(WebCL.DEVICE_NAME))"));
    return printed_.substr(0, printed_.find('\n'));
  }

  void draw(int count) { require(host_.runScript("draw(" + std::to_string(count) + ")")); }

 private:
  static void require(const Result& result) {
    if (!result) throw std::runtime_error(result.error ? result.error->format() : "it stopped");
  }

  HostOptions options() {
    HostOptions made;
    if (const char* device = std::getenv("WEBCL_DEVICE")) made.device = device;
    made.arguments = {kBlitVertexShader, kBlitFragmentShader};
    made.onOutput = [this](Stream, std::string_view text) { printed_ = text; };
    return made;
  }

  std::string printed_;
  Host host_;
};

double residentMebibytes() {
  double pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * static_cast<double>(sysconf(_SC_PAGESIZE)) / (1 << 20);
}

double peakWhileDrawing(Route& route, int frames) {
  constexpr int kFramesPerSample = 10;
  double peak = 0;
  for (int done = 0; done < frames; done += kFramesPerSample) {
    route.draw(kFramesPerSample);
    peak = std::max(peak, residentMebibytes());
  }
  return peak;
}

void measureSpeed(const char* name, const Frames& transfer, const Frames& glDraw) {
  Route route(name);
  std::vector<double> transfers;
  const auto allowance = [&] {
    transfers.push_back(secondsOf([&] { transfer(2 * kFramesPerRound); }) / 2);
    if (glDraw) glDraw(kFramesPerRound);
  };
  const auto ours = [&] { route.draw(kFramesPerRound); };
  compare(1, ours, allowance);
  const Comparison times = compare(kRounds, ours, allowance);
  constexpr double kMicroseconds = 1e6 / kFramesPerRound;
  std::printf("%16s %14.0f %10.0f %12.0f %8.2f\n", name, kMicroseconds * medianOf(transfers),
              kMicroseconds * times.baseline, kMicroseconds * times.ours, times.ratio);
}

void measureFrames() {
  const std::string device = Route("putImageData").deviceName();
  const Frames transfer = readAndCopy(device);
  std::printf("\nReading back %d x %d pixels from %s and drawing them:\n", kFrameSide, kFrameSide,
              device.c_str());
  std::printf("microseconds a frame, median of %d rounds\n", kRounds);
  std::printf("Allowed is twice C's read and copy, plus C's draw in the case of WebGL\n");
  std::printf("%16s %14s %10s %12s %8s\n", "", "read and copy", "allowed", "webcl-host", "ratio");
  measureSpeed("putImageData", transfer, nullptr);
  for (const char* name : {"texImage2D", "texSubImage2D", "KHR_gl_sharing"})
    measureSpeed(name, transfer, drawTexture());

  std::printf("\nThe same for %d frames: peak MiB of the process\n", kLongRun);
  std::printf("%16s %12s %10s %8s\n", "", "first tenth", "the rest", "ratio");
  for (const char* name : {"putImageData", "createImageData", "texImage2D", "KHR_gl_sharing"}) {
    Route route(name);
    const double early = peakWhileDrawing(route, kLongRun / 10);
    const double late = peakWhileDrawing(route, kLongRun - kLongRun / 10);
    std::printf("%16s %12.0f %10.0f %8.2f\n", name, early, late, late / early);
  }
}

const Benchmark kFrames("frames", measureFrames);

}  // namespace
}  // namespace webcl::bench
