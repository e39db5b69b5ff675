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

  // Ends the run as Ctrl-C does, but with this status. Any thread may call it.
  void stop(int status);

  // While the result is held the process is not ended, within reason, so that a file is whole.
  std::unique_lock<std::timed_mutex> delayExit() { return std::unique_lock(exitMutex_); }

 private:
  void exitSoon(int status);
  void terminateHost(int status);
  void run(std::optional<double> timeLimitSeconds);

  std::mutex mutex_;
  std::timed_mutex exitMutex_;
  Host* host_ = nullptr;
  std::atomic<int> status_ = 0;
};

}  // namespace webcl::cli
