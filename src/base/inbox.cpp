#include "base/inbox.h"

#include <utility>

namespace webcl::base {

void Inbox::post(Task task) {
  const std::lock_guard lock(mutex_);
  if (!wakeLoop_) return;
  tasks_.push_back(std::move(task));
  wakeLoop_();
  if (alsoWake_) alsoWake_();
}

void Inbox::alsoWake(Task wake) {
  const std::lock_guard lock(mutex_);
  alsoWake_ = std::move(wake);
  if (alsoWake_ && !tasks_.empty()) alsoWake_();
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

void Inbox::waitUntil(const std::function<bool()>& done, Pause pause) {
  const auto start = std::chrono::steady_clock::now();
  while (!done()) {
    if (interrupted_) throw Interrupted();
    const Duration length = pause(std::chrono::steady_clock::now() - start);
    if (length == Duration::zero()) continue;
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, length, [this] { return nudged_; });
    nudged_ = false;
  }
}

std::vector<Task> Inbox::takeTasks() {
  const std::lock_guard lock(mutex_);
  return std::exchange(tasks_, {});
}

bool Inbox::hasTasks() {
  const std::lock_guard lock(mutex_);
  return !tasks_.empty();
}

void Inbox::close() {
  std::vector<Task> dropped;
  const std::lock_guard lock(mutex_);
  wakeLoop_ = nullptr;
  dropped.swap(tasks_);
}

}  // namespace webcl::base
