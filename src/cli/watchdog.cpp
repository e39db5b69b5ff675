#include "cli/watchdog.h"

#include <unistd.h>

#include <chrono>
#include <csignal>
#include <sstream>
#include <thread>

#include "cli/exit_status.h"
#include "cli/terminal.h"

namespace webcl::cli {
namespace {

constexpr double kGraceSeconds = 0.5;
constexpr std::chrono::seconds kLongestDelay{10};

sigset_t interruptSignal() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  return signals;
}

// Returns true for Ctrl-C, and false when the time is up.
bool waitForInterrupt(std::optional<double> seconds) {
  using Clock = std::chrono::steady_clock;
  using Seconds = std::chrono::duration<double>;
  constexpr double kLongestWait = 3600;
  const sigset_t signals = interruptSignal();
  const Clock::time_point start = Clock::now();
  for (;;) {
    const double elapsed = Seconds(Clock::now() - start).count();
    const double left = seconds ? std::min(*seconds - elapsed, kLongestWait) : kLongestWait;
    if (left <= 0) return false;
    const auto whole = static_cast<time_t>(left);
    const timespec timeout{whole, static_cast<long>((left - static_cast<double>(whole)) * 1e9)};
    if (sigtimedwait(&signals, nullptr, &timeout) == SIGINT) return true;
  }
}

}  // namespace

Watchdog& Watchdog::start(std::optional<double> timeLimitSeconds) {
  const sigset_t signals = interruptSignal();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  static Watchdog watchdog;
  std::thread(&Watchdog::run, &watchdog, timeLimitSeconds).detach();
  return watchdog;
}

void Watchdog::watch(Host& host) {
  const std::lock_guard lock(mutex_);
  host_ = &host;
  if (status_ != 0) host.terminate();
}

void Watchdog::run(std::optional<double> timeLimitSeconds) {
  const bool interrupted = waitForInterrupt(timeLimitSeconds);
  const int status = interrupted ? kInterrupt : kTimeLimit;
  exitSoon(status);  // first, because the message can block on a full pipe
  if (!interrupted) {
    std::ostringstream message;
    message << "stopped at the time limit of " << timeLimitSeconds.value_or(0) << " s (--timeout)";
    complain(message.str());
  }
  terminateHost(status);
}

void Watchdog::stop(int status) {
  exitSoon(status);
  terminateHost(status);
}

void Watchdog::exitSoon(int status) {
  std::thread([this, status] {
    waitForInterrupt(kGraceSeconds);
    const std::unique_lock lock(exitMutex_, kLongestDelay);
    _exit(status);
  }).detach();
}

void Watchdog::terminateHost(int status) {
  const std::lock_guard lock(mutex_);
  status_ = status;
  if (host_ != nullptr) host_->terminate();
}

}  // namespace webcl::cli
