#pragma once

#include <sched.h>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace webcl::compute {

// A container or an MPI launcher may allow this thread fewer than the machine has.
inline unsigned usableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

// Where helper threads wait for work. Waking one takes longer than most of that work, so they stay
// awake for a while, and ringing then costs nothing.
class Doorbell {
 public:
  using Clock = std::chrono::steady_clock;

  // Call after changing the atomics that `ready` reads.
  void ring() {
    if (sleepers_ == 0) return;
    const std::lock_guard lock(mutex_);
    rung_.notify_all();
  }

  template <class Ready>
  void await(Clock::duration awake, const Ready& ready) {
    for (const Clock::time_point end = Clock::now() + awake; !ready();) {
      if (Clock::now() < end) continue;
      std::unique_lock lock(mutex_);
      ++sleepers_;
      rung_.wait(lock, ready);
      --sleepers_;
    }
  }

 private:
  std::atomic<int> sleepers_ = 0;
  std::mutex mutex_;
  std::condition_variable rung_;
};

}  // namespace webcl::compute
