#pragma once

// What our command line and tests need beyond the public Host. Not installed, and not promised.

#include "webcl/host.h"

namespace webcl::base {
class Profile;
}

namespace webcl::graphics {
struct Input;
struct Panel;
}  // namespace webcl::graphics

namespace webcl::tools {

// Whether the source is valid as a module only, as it is with `import` or a top-level `await`.
WEBCL_EXPORT bool needsModule(Host& host, std::string_view source);

// True once a page or a file of tests has begun. These go on after an error, and a script does not.
WEBCL_EXPORT bool isPage(Host& host);

struct Step {
  std::string kind;  // "click", "set", "drag", "do" or "wait"
  std::string argument;
};

// The loop takes the steps in order once the page has loaded. One that cannot be taken ends the
// run as exit(2) does.
WEBCL_EXPORT Result queueSteps(Host& host, const std::vector<Step>& steps);

// Rows of RGBA bytes from the top down, valid during the call. The alpha is not premultiplied.
struct Frame {
  int width;
  int height;
  std::span<const std::byte> rgba;
};
using FrameSink = std::function<void(const Frame&)>;

// Callbacks run on the host's thread, and any may be left empty.
struct ShowOptions {
  // The loop ends after this many frames, once the steps have been taken.
  std::optional<double> frames;
  // With this, the page's clocks move by one frame's time for each frame, however long it takes.
  std::optional<double> framesPerSecond;
  // A selector. By default the largest canvas is shown.
  std::string canvas;
  // Whether notes may speak to a person at a terminal, and name options of the command line.
  bool advises = true;

  FrameSink onFrame;
  // From finishRun(), if there is a canvas.
  FrameSink onLastFrame;

  // Called once, when a page first has a canvas, or else as any run begins. Says if it worked.
  std::function<bool()> openWindow;
  bool alwaysOpensWindow = false;
  // For an open window, whenever the canvas or the document has changed.
  FrameSink onLivePicture;
  std::function<void(graphics::Panel)> onPanel;
};

// Call before anything runs.
WEBCL_EXPORT Result startShow(Host& host, const ShowOptions& options);
// Any thread may call these two. The second makes runLoop() return between two tasks.
WEBCL_EXPORT void sendInput(Host& host, graphics::Input input);
WEBCL_EXPORT void endShow(Host& host);

// Call before anything runs.
WEBCL_EXPORT const base::Profile& startProfile(Host& host);

// base::openPlugin, which looks beside the library and not beside the program.
WEBCL_EXPORT void* openPlugin(const std::string& name);

// Ends a run: fails the tests that never finished, delivers the last frame, fires the unload
// events, and writes the page's text and any advice.
WEBCL_EXPORT Result finishRun(Host& host);

// `status` is "pass", "fail" or "skip"; or "done", once, when the file has made all its checks.
using CheckSink = std::function<void(const std::string& status, const std::string& name,
                                     const std::string& detail)>;
// Call before a test file runs. Checks of "webcl/test" and of Khronos-style pages go to the sink.
WEBCL_EXPORT Result collectChecks(Host& host, CheckSink sink);

struct DeviceSummary {
  std::string name;
  std::string type;
  std::string platform;
  std::string vendor;
  std::string version;
  std::string driverVersion;
  uint64_t computeUnits;
  uint64_t globalMemory;
  std::vector<std::string> extensions;
  bool isDefault;
};

// Best first. Throws std::runtime_error, with what to do, if there is none, or none that matches
// HostOptions::device.
WEBCL_EXPORT std::vector<DeviceSummary> listDevices(Host& host);

// Whether this is one of the threads on which a CPU device runs kernels. Safe in a signal handler.
WEBCL_EXPORT bool onDriverThread();

// For tests of lifetimes: how many of the driver's objects the process holds.
WEBCL_EXPORT long liveDriverHandles();
WEBCL_EXPORT void collectGarbage(Host& host);

}  // namespace webcl::tools
