#include "compute/completions.h"

#include <utility>

#include "compute/scheduler.h"

namespace webcl::compute {
namespace {

// PoCL 3.1 never calls back for a command that failed.
constexpr std::chrono::milliseconds kPollInterval{250};

// A GPU's callback comes late. A short wait is cheaper spent polling, as the driver's own do.
constexpr std::chrono::microseconds kGpuSpin{2000};

bool pollForAWhile(Command& command) {
  const auto end = base::Loop::Clock::now() + kGpuSpin;
  const bool spin = !command.scheduler->runsOnCpu();
  while (!Scheduler::poll(command)) {
    if (!spin || base::Loop::Clock::now() > end) return false;
  }
  return true;
}

}  // namespace

bool callWhenDone(const Driver& driver, cl_event event, base::Task task) {
  // The status given here is not to be trusted: PoCL 7.1 reports success for a failed command.
  const auto callback = [](cl_event, cl_int, void* data) {
    (*std::unique_ptr<base::Task>(static_cast<base::Task*>(data)))();
  };
  auto* owned = new base::Task(std::move(task));
  if (driver.clSetEventCallback.function(event, CL_COMPLETE, callback, owned) == CL_SUCCESS) {
    return true;
  }
  delete owned;
  return false;
}

void Completions::wait(Command& command) {
  if (command.settled() || pollForAWhile(command)) return;
  callWhenDone(command.scheduler->driver(), command.driverEvent.get(),
               [inbox = loop_.inbox()] { inbox->nudge(); });
  waitUntil([&] { return Scheduler::poll(command); });
}

void Completions::observe(const Ref<Command>& command, base::Task observer) {
  if (command->settled()) return observer();
  command->observers.push_back(std::move(observer));
  if (!command->held()) watch(command);
}

void Completions::watch(const Ref<Command>& command) {
  if (closed_ || !watched_.emplace(command.get(), command).second) return;
  const base::Task check = ifAlive([key = command.get()](Completions& self) { self.poll(key); });
  callWhenDone(command->scheduler->driver(), command->driverEvent.get(),
               [inbox = loop_.inbox(), check] { inbox->post(check); });
  command->scheduler->flushQuietly();
  updateKeepAlive();
}

void Completions::unwatch(const Command& command) {
  if (watched_.erase(&command) != 0) updateKeepAlive();
}

void Completions::poll(const Command* key) {
  if (const auto found = watched_.find(key); found != watched_.end()) {
    const Ref<Command> command = found->second;
    Scheduler::poll(*command);
  }
}

void Completions::pollAll() {
  std::vector<const Command*> keys;
  for (const auto& [key, command] : watched_) keys.push_back(key);
  for (const Command* key : keys) poll(key);
  pollTimer_ = 0;
  updateKeepAlive();
}

void Completions::inBackground(base::Task job, base::Task then) {
  const base::Task runThen = ifAlive([](Completions& self) {
    const base::Task next = std::move(self.afterJobs_.front());
    self.afterJobs_.pop_front();
    self.updateKeepAlive();
    next();
  });
  worker_.add([job = std::move(job), inbox = loop_.inbox(), runThen] {
    job();
    inbox->post(runThen);
  });
  afterJobs_.push_back(std::move(then));
  updateKeepAlive();
}

void Completions::deliver(base::Task callback, std::function<bool()> cancelled) {
  if (closed_) return;
  deliveries_.push_back({std::move(callback), std::move(cancelled)});
  loop_.post(ifAlive([](Completions& self) {
    const Delivery delivery = std::move(self.deliveries_.front());
    self.deliveries_.pop_front();
    if (delivery.cancelled()) return;
    self.inCallback_ = true;
    delivery.callback();
    self.inCallback_ = false;
  }));
}

void Completions::close() {
  closed_ = true;
  watched_.clear();
  afterJobs_.clear();
  deliveries_.clear();
  updateKeepAlive();
  worker_.dropWaitingJobs();
  waitUntil([this] { return worker_.idle(); });
}

base::Task Completions::ifAlive(std::function<void(Completions&)> action) {
  return [weak = weak_from_this(), action = std::move(action)] {
    const std::shared_ptr<Completions> self = weak.lock();
    if (self && !self->closed_) action(*self);
  };
}

void Completions::updateKeepAlive() {
  keepAlive_ = watched_.empty() && afterJobs_.empty() ? nullptr : loop_.keepAlive();
  if (watched_.empty()) {
    loop_.clearTimer(std::exchange(pollTimer_, 0));
  } else if (pollTimer_ == 0) {
    pollTimer_ = loop_.setTimer(kPollInterval, ifAlive(&Completions::pollAll));
  }
}

}  // namespace webcl::compute
