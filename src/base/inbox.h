#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <vector>

namespace webcl::base {

using Task = std::function<void()>;

// Unwinds native code when the run is being stopped. Scripts cannot catch it.
struct Interrupted : std::exception {
  const char* what() const noexcept override { return "interrupted"; }
};

// The only part of a loop that other threads may touch. It can outlive the loop.
class Inbox {
 public:
  explicit Inbox(Task wakeLoop) : wakeLoop_(std::move(wakeLoop)) {}

  // Queues a task for the loop's thread. Once the loop is gone, the task is dropped.
  void post(Task task);

  // Makes a blocking wait look at its condition again.
  void nudge();

  // Ends every wait, now and until resume().
  void interrupt();
  void resume() { interrupted_ = false; }
  bool interrupted() const { return interrupted_; }

  // The one way to block the script's thread. No task runs meanwhile. `done` is asked after each
  // nudge, and now and then besides, since a driver may forget to call back. Throws Interrupted.
  void waitUntil(const std::function<bool()>& done);

  std::vector<Task> takeTasks();
  void close();

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  bool nudged_ = false;
  std::atomic<bool> interrupted_ = false;
  std::vector<Task> tasks_;
  Task wakeLoop_;
};

}  // namespace webcl::base
