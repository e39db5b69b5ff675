#pragma once

#include "base/descriptor.h"
#include "base/loop.h"

namespace webcl::host {

// A file descriptor that tells an application's own loop when ours has something to do.
class Doorbell {
 public:
  using TimePoint = base::Loop::Clock::time_point;

  // Throws std::system_error.
  explicit Doorbell(std::shared_ptr<base::Inbox> inbox);
  Doorbell(const Doorbell&) = delete;
  Doorbell& operator=(const Doorbell&) = delete;
  ~Doorbell() { inbox_->alsoWake(nullptr); }

  int descriptor() const { return timer_.get(); }

  // It is silent until `due`, or until the inbox has a task.
  void reset(TimePoint due);
  // The same, for when no task has been taken from the inbox since.
  void update(TimePoint due) {
    if (due != due_) reset(due);
  }

 private:
  void ringAt(TimePoint time) const;

  std::shared_ptr<base::Inbox> inbox_;
  base::Descriptor timer_;
  TimePoint due_ = TimePoint::max();
};

}  // namespace webcl::host
