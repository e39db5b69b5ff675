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
  // nudge, and besides after each pause, which depends on the time waited. Throws Interrupted.
  using Duration = std::chrono::steady_clock::duration;
  using Pause = Duration (*)(Duration waited);
  static Duration seldom(Duration) { return std::chrono::milliseconds(100); }
  void waitUntil(const std::function<bool()>& done, Pause pause = seldom);

  // For a loop that another one drives. It is called with each post, and at once if tasks wait.
  void alsoWake(Task wake);

  std::vector<Task> takeTasks();
  bool hasTasks();
  void close();

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  bool nudged_ = false;
  std::atomic<bool> interrupted_ = false;
  std::vector<Task> tasks_;
  Task wakeLoop_;
  Task alsoWake_;
};

}  // namespace webcl::base
