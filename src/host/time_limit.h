#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "base/inbox.h"

namespace webcl::host {

// Times one call after another. Starting and stopping take no lock and wake no thread.
class TimeLimit {
 public:
  // `expire` runs on another thread, between start() and the end of stop().
  explicit TimeLimit(base::Task expire) : expire_(std::move(expire)) {}

  // Zero or less is no limit. A call that has started keeps its own.
  void set(std::chrono::milliseconds limit);

  void start() {
    running_ = limit_ > Clock::duration::zero();
    if (running_) deadline_.store(roughlyNow() + limit_, std::memory_order_release);
  }
  // Returns whether the time was up.
  bool stop() { return running_ && disarm(); }
  bool expired() const { return deadline_.load() == kExpired; }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr Clock::time_point kIdle = Clock::time_point::max();
  static constexpr Clock::time_point kExpired = Clock::time_point::max() - Clock::duration(1);

  // No earlier than now, and at most a tick of the system later. It is far cheaper to read.
  static Clock::time_point roughlyNow();
  bool disarm();
  void watch(const std::stop_token& stop);

  base::Task expire_;
  bool running_ = false;
  std::atomic<Clock::time_point> deadline_ = kIdle;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  Clock::duration limit_{};
  std::jthread watcher_;
};

}  // namespace webcl::host
