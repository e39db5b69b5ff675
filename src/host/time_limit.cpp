#include "host/time_limit.h"

#include <algorithm>
#include <ctime>

namespace webcl::host {
namespace {

// Leaves the clock's arithmetic far from overflow.
constexpr std::chrono::milliseconds kLongest = std::chrono::years(100);

std::chrono::nanoseconds askCoarseClock(int (*ask)(clockid_t, timespec*)) {
  timespec time{};
  ask(CLOCK_MONOTONIC_COARSE, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

TimeLimit::Clock::time_point TimeLimit::roughlyNow() {
  static const std::chrono::nanoseconds kTick = askCoarseClock(clock_getres);
  return Clock::time_point(askCoarseClock(clock_gettime) + kTick);
}

void TimeLimit::set(std::chrono::milliseconds limit) {
  {
    const std::lock_guard lock(mutex_);
    limit_ = std::clamp(limit, std::chrono::milliseconds::zero(), kLongest);
  }
  changed_.notify_one();
  if (limit.count() > 0 && !watcher_.joinable()) {
    watcher_ = std::jthread([this](const std::stop_token& stop) { watch(stop); });
  }
}

bool TimeLimit::disarm() {
  running_ = false;
  if (deadline_.exchange(kIdle) != kExpired) return false;
  // The watcher holds this until it has done its work.
  const std::lock_guard lock(mutex_);
  return true;
}

void TimeLimit::watch(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (!stop.stop_requested()) {
    const Clock::time_point now = Clock::now();
    Clock::time_point deadline = deadline_.load();
    if (deadline <= now) {
      if (deadline_.compare_exchange_strong(deadline, kExpired)) expire_();
      continue;
    }
    // A call that starts while we sleep cannot be due before we wake.
    const Clock::duration limit = limit_;
    const Clock::time_point next = now + (limit > Clock::duration::zero() ? limit : kLongest);
    changed_.wait_until(lock, stop, std::min(deadline, next), [&] { return limit_ != limit; });
  }
}

}  // namespace webcl::host
