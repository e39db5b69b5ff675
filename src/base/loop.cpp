#include "base/loop.h"

#include <uv.h>

#include <system_error>

namespace webcl::base {
namespace {

template <class Handle>
uv_handle_t* asHandle(Handle& handle) {
  return reinterpret_cast<uv_handle_t*>(&handle);
}

void check(int status) {
  if (status < 0) throw std::system_error(-status, std::generic_category(), "event loop");
}

}  // namespace

struct Loop::Handles {
  Loop* loop = nullptr;
  uv_async_t wakeUp{};
  uv_timer_t timer{};
  // Work that is due runs from here: a zero timer that renews itself starves libuv 1.44's polling.
  uv_idle_t idle{};
  int open = 3;

  template <class Handle>
  static void onReady(Handle* handle) {
    static_cast<Handles*>(handle->data)->loop->turn();
  }

  static void onClosed(uv_handle_t* handle) {
    auto* handles = static_cast<Handles*>(handle->data);
    if (--handles->open == 0) delete handles;
  }
};

Loop::Loop(uv_loop_s* borrowed)
    : owned_(borrowed != nullptr ? nullptr : std::make_unique<uv_loop_t>()),
      loop_(borrowed != nullptr ? borrowed : owned_.get()) {
  if (owned_) check(uv_loop_init(loop_));
  auto handles = std::make_unique<Handles>();
  check(uv_async_init(loop_, &handles->wakeUp, Handles::onReady));
  handles_ = handles.release();
  handles_->loop = this;
  uv_timer_init(loop_, &handles_->timer);
  uv_idle_init(loop_, &handles_->idle);
  handles_->wakeUp.data = handles_->timer.data = handles_->idle.data = handles_;
  uv_unref(asHandle(handles_->wakeUp));
  inbox_ = std::make_shared<Inbox>([wakeUp = &handles_->wakeUp] { uv_async_send(wakeUp); });
}

Loop::~Loop() {
  inbox_->close();
  clear();
  uv_close(asHandle(handles_->wakeUp), Handles::onClosed);
  uv_close(asHandle(handles_->timer), Handles::onClosed);
  uv_close(asHandle(handles_->idle), Handles::onClosed);
  if (owned_) {
    uv_run(loop_, UV_RUN_NOWAIT);
    uv_loop_close(loop_);
  }
}

void Loop::post(Task task) {
  ready_.push_back(std::move(task));
  schedule();
}

Loop::TimerId Loop::setTimer(Clock::duration delay, Task task) {
  const TimerId id = ++lastTimer_;
  const Clock::time_point due = Clock::now() + delay;
  timers_.emplace(TimerKey{due, id}, std::move(task));
  dueTimes_.emplace(id, due);
  schedule();
  return id;
}

void Loop::clearTimer(TimerId id) {
  if (const auto entry = dueTimes_.extract(id)) {
    timers_.erase({entry.mapped(), id});
    schedule();
  }
}

Loop::KeepAlive Loop::keepAlive() {
  KeepAlive token = keptAlive_.lock();
  if (!token) {
    uv_ref(asHandle(handles_->wakeUp));
    keptAlive_ = token = KeepAlive(asHandle(handles_->wakeUp), uv_unref);
  }
  return token;
}

void Loop::run() {
  stopping_ = false;
  schedule();
  while (!halted() && uv_run(loop_, UV_RUN_DEFAULT) != 0) {
  }
}

void Loop::runOnce() {
  stopping_ = false;
  turn();
}

Loop::Clock::time_point Loop::nextDue() const {
  if (!ready_.empty()) return Clock::time_point::min();
  return timers_.empty() ? Clock::time_point::max() : timers_.begin()->first.first;
}

bool Loop::pending() const {
  return !ready_.empty() || !timers_.empty() || !keptAlive_.expired() || inbox_->hasTasks();
}

void Loop::clear() {
  inbox_->takeTasks();
  ready_.clear();
  timers_.clear();
  dueTimes_.clear();
  schedule();
}

// Runs only what was due when it began, so that neither tasks nor timers can starve the other.
void Loop::turn() {
  for (Task& task : inbox_->takeTasks()) ready_.push_back(std::move(task));
  const Clock::time_point start = Clock::now();
  for (size_t count = ready_.size(); count > 0 && !ready_.empty() && !halted(); --count) {
    const Task task = std::move(ready_.front());
    ready_.pop_front();
    runner_(task);
  }
  while (!timers_.empty() && timers_.begin()->first.first <= start && !halted()) {
    const auto timer = timers_.extract(timers_.begin());
    dueTimes_.erase(timer.key().second);
    runner_(timer.mapped());
  }
  schedule();
  if (halted() && owned_) uv_stop(loop_);
}

void Loop::schedule() {
  const Clock::duration wait =
      timers_.empty() ? Clock::duration::max() : timers_.begin()->first.first - Clock::now();
  uv_timer_stop(&handles_->timer);
  if (!ready_.empty() || wait <= Clock::duration::zero()) {
    uv_idle_start(&handles_->idle, Handles::onReady);
    return;
  }
  uv_idle_stop(&handles_->idle);
  if (!timers_.empty()) {
    uv_update_time(loop_);
    const auto milliseconds = std::chrono::ceil<std::chrono::milliseconds>(wait).count();
    uv_timer_start(&handles_->timer, Handles::onReady, milliseconds, 0);
  }
}

}  // namespace webcl::base
