#pragma once

#include <chrono>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <unordered_map>

#include "base/inbox.h"

struct uv_loop_s;

namespace webcl::base {

// Tasks and timers on a libuv loop, ours or another engine's. Single-threaded, but for inbox().
class Loop {
 public:
  using Clock = std::chrono::steady_clock;
  using TimerId = uint64_t;
  // The loop does not end while a copy of this is held.
  using KeepAlive = std::shared_ptr<void>;
  // Runs one task inside whatever the engine needs around it, such as a microtask checkpoint.
  using TaskRunner = std::function<void(const Task&)>;

  // With no argument, makes a libuv loop of its own.
  explicit Loop(uv_loop_s* borrowed = nullptr);
  Loop(const Loop&) = delete;
  Loop& operator=(const Loop&) = delete;
  ~Loop();

  void setTaskRunner(TaskRunner runner) { runner_ = std::move(runner); }
  const std::shared_ptr<Inbox>& inbox() const { return inbox_; }

  void post(Task task);
  TimerId setTimer(Clock::duration delay, Task task);
  void clearTimer(TimerId id);
  KeepAlive keepAlive();

  // Runs until nothing is pending, stop() is called or the inbox is interrupted.
  void run();
  // Runs what is due now, and does not wait.
  void runOnce();
  // When runOnce() next has something to do, the inbox aside: max() for never, min() for now.
  Clock::time_point nextDue() const;
  bool pending() const;
  // Leaves the remaining tasks for the next run().
  void stop() { stopping_ = true; }
  // Drops every task and timer, and with them whatever they hold.
  void clear();

 private:
  struct Handles;
  using TimerKey = std::pair<Clock::time_point, TimerId>;

  bool halted() const { return stopping_ || inbox_->interrupted(); }
  void turn();
  void schedule();

  std::unique_ptr<uv_loop_s> owned_;
  uv_loop_s* loop_;
  Handles* handles_;  // freed by libuv's close callbacks
  std::shared_ptr<Inbox> inbox_;
  TaskRunner runner_ = [](const Task& task) { task(); };
  std::deque<Task> ready_;
  std::map<TimerKey, Task> timers_;
  std::unordered_map<TimerId, Clock::time_point> dueTimes_;
  TimerId lastTimer_ = 0;
  std::weak_ptr<void> keptAlive_;
  bool stopping_ = false;
};

}  // namespace webcl::base
