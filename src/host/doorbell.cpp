#include "host/doorbell.h"

#include <sys/timerfd.h>

#include <system_error>

namespace webcl::host {

Doorbell::Doorbell(std::shared_ptr<base::Inbox> inbox)
    : inbox_(std::move(inbox)),
      timer_(timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK)) {
  if (!timer_) throw std::system_error(errno, std::generic_category(), "the host's descriptor");
  inbox_->alsoWake([this] { ringAt(TimePoint::min()); });
}

void Doorbell::reset(TimePoint due) {
  due_ = due;
  ringAt(due);
  // Afterwards, since the line above may have silenced the ring of another thread.
  if (inbox_->hasTasks()) ringAt(TimePoint::min());
}

void Doorbell::ringAt(TimePoint time) const {
  constexpr int64_t kPerSecond = 1'000'000'000;
  // Zero turns the timer off.
  const int64_t nanoseconds =
      time == TimePoint::max() ? 0 : std::max<int64_t>(time.time_since_epoch().count(), 1);
  const itimerspec setting{{}, {nanoseconds / kPerSecond, nanoseconds % kPerSecond}};
  timerfd_settime(timer_.get(), TFD_TIMER_ABSTIME, &setting, nullptr);
}

}  // namespace webcl::host
