#pragma once

#include <atomic>
#include <mutex>
#include <optional>

#include "webcl/host.h"

namespace webcl::cli {

// Turns Ctrl-C and the time limit into Host::terminate(). Some built-ins, builds and reads ignore
// that, so if the process is still there a moment later, the watchdog ends it.
class Watchdog {
 public:
  // Call before any other thread exists: SIGINT stays blocked in all of them, which keeps it from
  // a driver's handlers and from the linker that the driver runs. Lives until the process ends.
  static Watchdog& start(std::optional<double> timeLimitSeconds);

  // The host must live until the process ends.
  void watch(Host& host);

  // kTimeLimit or kInterrupt once the watchdog has fired, and 0 until then.
  int status() const { return status_; }

 private:
  void run(std::optional<double> timeLimitSeconds);

  std::mutex mutex_;
  Host* host_ = nullptr;
  std::atomic<int> status_ = 0;
};

}  // namespace webcl::cli
