#include "compute/completions.h"

#include <algorithm>
#include <utility>

#include "compute/scheduler.h"

namespace webcl::compute {
namespace {

using Clock = base::Loop::Clock;

// NVIDIA's driver calls back up to 20 ms late, so a GPU is polled: at first without a pause, as
// its own waits do, and then with pauses that add about a hundredth to the wait.
Clock::duration pauseForGpu(Clock::duration waited) {
  constexpr std::chrono::milliseconds kSpin{5};
  constexpr std::chrono::milliseconds kLongest{10};
  return waited < kSpin ? Clock::duration::zero()
                        : std::min<Clock::duration>(waited / 100, kLongest);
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
  const auto settled = [&] { return Scheduler::poll(command); };
  if (settled()) return;
  if (!command.scheduler->runsOnCpu()) return pollUntil(settled);
  // Polling would take a core from the kernel.
  callWhenDone(command.scheduler->driver(), command.driverEvent.get(),
               [inbox = loop_.inbox()] { inbox->nudge(); });
  waitUntil(settled);
}

void Completions::waitUntil(const std::function<bool()>& done, base::Inbox::Pause pause) {
  const base::Profile::Span span(profile_, base::Profile::Kind::Wait, "wait");
  loop_.inbox()->waitUntil(done, pause);
}

void Completions::pollUntil(const std::function<bool()>& done) {
  waitUntil(done, pauseForGpu);
}

void Completions::observe(const Ref<Command>& command, base::Task observer) {
  if (command->settled()) return observer();
  if (!command->held()) command->scheduler->prepareToObserve(*command);
  command->observers.push_back(std::move(observer));
  if (!command->held()) watch(command);
}

void Completions::watch(const Ref<Command>& command) {
  if (closed_ || !watched_.emplace(command.get(), command).second) return;
  command->scheduler->flushQuietly();
  if (command->scheduler->runsOnCpu()) {
    const base::Task check = ifAlive([key = command.get()](Completions& self) { self.poll(key); });
    callWhenDone(command->scheduler->driver(), command->driverEvent.get(),
                 [inbox = loop_.inbox(), check] { inbox->post(check); });
  } else {
    lastProgress_ = Clock::now();
    schedulePoll(Clock::duration::zero());
  }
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

// Also the safety net on a CPU, where PoCL 3.1 never calls back for a command that failed.
void Completions::pollAll() {
  const Clock::time_point start = Clock::now();
  std::vector<const Command*> keys;
  bool onGpu = false;
  for (const auto& [key, command] : watched_) {
    keys.push_back(key);
    onGpu = onGpu || !command->scheduler->runsOnCpu();
  }
  for (const Command* key : keys) poll(key);
  if (watched_.empty()) return;

  const Clock::time_point end = Clock::now();
  if (watched_.size() < keys.size()) lastProgress_ = end;
  const Clock::duration pause = (onGpu ? pauseForGpu : base::Inbox::seldom)(end - lastProgress_);
  // With many commands to ask about, the asking must not take the script's time.
  constexpr std::chrono::microseconds kCheap{100};
  schedulePoll(end - start < kCheap ? pause : std::max(pause, 10 * (end - start)));
}

void Completions::schedulePoll(Clock::duration delay) {
  loop_.clearTimer(pollTimer_);
  pollTimer_ = loop_.setTimer(delay, ifAlive(&Completions::pollAll));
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
  awaitBackground();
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
    schedulePoll(base::Inbox::seldom({}));
  }
}

}  // namespace webcl::compute
