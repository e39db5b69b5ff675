#pragma once

// What our command line and tests need beyond the public Host. Not installed, and not promised.

#include "webcl/host.h"

namespace webcl::tools {

// Whether the source is valid as a module only, as it is with `import` or a top-level `await`.
WEBCL_EXPORT bool needsModule(Host& host, std::string_view source);

// True once a page has begun to load. A page goes on after an error, and a script does not.
WEBCL_EXPORT bool isPage(Host& host);

struct Step {
  std::string kind;  // "click", "set", "do" or "wait"
  std::string argument;
};

// The loop takes the steps in order once the page has loaded. One that cannot be taken ends the
// run as exit(2) does.
WEBCL_EXPORT Result queueSteps(Host& host, const std::vector<Step>& steps);

// Ends a run: fails the tests that never finished, fires the unload events, and writes the page's
// text and any advice.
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
