#include "base/worker.h"

#include <thread>

namespace webcl::base {

Worker::Worker(std::shared_ptr<Inbox> inbox) {
  state_->inbox = std::move(inbox);
}

void Worker::add(Task job) {
  const std::lock_guard lock(state_->mutex);
  if (!state_->running) std::thread(work, state_).detach();
  state_->running = true;
  state_->jobs.push_back(std::move(job));
}

void Worker::dropWaitingJobs() {
  const std::lock_guard lock(state_->mutex);
  state_->jobs.clear();
}

bool Worker::idle() const {
  const std::lock_guard lock(state_->mutex);
  return !state_->running;
}

void Worker::work(const std::shared_ptr<State>& state) {
  for (bool running = true; running; state->inbox->nudge()) {
    Task job;
    {
      const std::lock_guard lock(state->mutex);
      running = state->running = !state->jobs.empty();
      if (!running) continue;
      job = std::move(state->jobs.front());
      state->jobs.pop_front();
    }
    job();
  }
}

}  // namespace webcl::base
