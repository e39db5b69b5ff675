#include "base/inbox.h"

#include <utility>

namespace webcl::base {

constexpr std::chrono::milliseconds kRecheckInterval{50};

void Inbox::post(Task task) {
  const std::lock_guard lock(mutex_);
  if (!wakeLoop_) return;
  tasks_.push_back(std::move(task));
  wakeLoop_();
}

void Inbox::nudge() {
  {
    const std::lock_guard lock(mutex_);
    nudged_ = true;
  }
  changed_.notify_all();
}

void Inbox::interrupt() {
  interrupted_ = true;
  post([] {});
  nudge();
}

void Inbox::waitUntil(const std::function<bool()>& done) {
  while (!done()) {
    if (interrupted_) throw Interrupted();
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, kRecheckInterval, [this] { return nudged_; });
    nudged_ = false;
  }
}

std::vector<Task> Inbox::takeTasks() {
  const std::lock_guard lock(mutex_);
  return std::exchange(tasks_, {});
}

void Inbox::close() {
  std::vector<Task> dropped;
  const std::lock_guard lock(mutex_);
  wakeLoop_ = nullptr;
  dropped.swap(tasks_);
}

}  // namespace webcl::base
