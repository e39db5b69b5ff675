#pragma once

#include <deque>
#include <memory>

#include "base/inbox.h"

namespace webcl::base {

// Runs jobs one after another on a thread that exists only while there are any. A job cannot be
// stopped and may outlive the worker, so it must own what it uses. It must not throw.
class Worker {
 public:
  // The inbox is nudged after each job.
  explicit Worker(std::shared_ptr<Inbox> inbox);

  void add(Task job);
  void dropWaitingJobs();
  bool idle() const;

 private:
  struct State {
    std::shared_ptr<Inbox> inbox;
    std::mutex mutex;
    std::deque<Task> jobs;
    bool running = false;
  };

  static void work(const std::shared_ptr<State>& state);

  std::shared_ptr<State> state_ = std::make_shared<State>();
};

}  // namespace webcl::base
