#include "compute/scheduler.h"

#include <algorithm>
#include <utility>

#include "compute/device_timeline.h"
#include "compute/feeder.h"
#include "compute/platform.h"
#include "compute/signal_guard.h"
#include "compute/staging.h"
#include "compute/timed_queue.h"

namespace webcl::compute {
namespace {

using Interest = Command::Interest;
using Order = Command::Order;

// In an in-order queue one command in this many gets a driver event, so that we see progress.
constexpr uint64_t kCheckpointInterval = 64;

// A driver event is a quarter of a launch's cost on a GPU. Once a script has ignored this many
// events in a row, we stop making them until it looks at one.
constexpr uint64_t kIgnoredEventsBeforeSaving = 256;

// Fewer launches do not pay for waking the feeder.
constexpr uint64_t kLaunchesBeforeFeeding = 32;

// Each call that we make while the feeder is in the driver holds it up for some launches.
constexpr uint64_t kFedBetweenQueries = 1024;

bool followsAll(const Command& command) {
  return command.order == Order::Marker || command.order == Order::Barrier;
}

bool precedesAll(const Command& command) {
  return command.order == Order::Barrier || command.order == Order::WaitBarrier;
}

bool isHeld(const Ref<Command>& command) {
  return command && command->held();
}

}  // namespace

Ref<Command> makeFence(Order order) {
  auto fence = std::make_shared<Command>(CL_COMMAND_MARKER);
  fence->order = order;
  if (order == Order::WaitBarrier) fence->interest = Interest::Certain;
  fence->submit = [order](const Submission& submit) {
    submit(order == Order::Marker ? submit.driver.clEnqueueMarkerWithWaitList
                                  : submit.driver.clEnqueueBarrierWithWaitList);
  };
  return fence;
}

Scheduler::Scheduler(Completions& completions, Handle<cl_command_queue> queue, const Device& device,
                     cl_command_queue_properties properties)
    : driver_(device.platform().driver()),
      completions_(completions),
      queue_(std::move(queue)),
      inOrder_((properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0),
      profiling_((properties & CL_QUEUE_PROFILING_ENABLE) != 0),
      runsOnCpu_(device.isCpu()),
      tuned_(!device.platform().settings().noTune),
      keepsTimes_(profiling_) {}

Scheduler::Scheduler(Completions& completions, cl_context context, const Device& device,
                     cl_command_queue_properties properties)
    : Scheduler(completions, Handle<cl_command_queue>(), device, properties) {
  base::Profile& profile = *device.platform().settings().profile;
  // Times cost nothing on a CPU. On a GPU they triple the cost of each event of their queue.
  keepsTimes_ = profiling_ || profile.started() || (tuned_ && runsOnCpu_);
  queue_ = driver_.create(driver_.clCreateCommandQueue, context, device.id(),
                          properties | (keepsTimes_ ? CL_QUEUE_PROFILING_ENABLE : 0));
  if (!keepsTimes_) timedQueue_ = std::make_unique<TimedQueue>(context, device.id());
  if (profile.started()) timeline_ = std::make_unique<DeviceTimeline>(profile, device.name());
  mayReroute_ = tuned_ && inOrder_ && !profiling_;
  if (mayReroute_ && !runsOnCpu_ &&
      driver_.clGetDeviceInfo.value<cl_bool>(device.id(), CL_DEVICE_HOST_UNIFIED_MEMORY) == 0) {
    staging_ = std::make_unique<Staging>(driver_, completions_, context, queue_);
  }
}

// Commands are still in flight only when a run was cut short.
Scheduler::~Scheduler() {
  flushQuietly();
  if (samplers_ && runsOnCpu_ && !idle()) {
    // They have to leak, since a kernel may yet use them.
    for (const auto& [modes, sampler] : *samplers_) driver_.clRetainSampler.function(sampler.get());
  }
  for (const Ref<Command>& command : inFlight_) {
    if (command->settled()) continue;
    if (command->hostMemory) {
      // The driver may yet write here. If it will not say when it is done, this has to leak.
      auto* memory = new (std::nothrow) std::shared_ptr<void>(command->hostMemory);
      callWhenDone(driver_, command->driverEvent.get(), [memory] { delete memory; });
    }
    settle(*command, CL_INVALID_COMMAND_QUEUE);
  }
}

template <class Visit>
void Scheduler::forEachBlocker(const Command& command, const Visit& visit) const {
  const auto visitIfHeld = [&](const Ref<Command>& other) {
    if (isHeld(other)) visit(*other);
  };
  std::for_each(command.prerequisites.begin(), command.prerequisites.end(), visitIfHeld);
  visitIfHeld(heldBarrier_);
  if (followsAll(command)) {
    std::for_each(heldSinceMarker_.begin(), heldSinceMarker_.end(), visitIfHeld);
  }
}

bool Scheduler::wouldHold(const Command& command) const {
  bool blocked = false;
  forEachBlocker(command, [&](const Command&) { blocked = true; });
  return blocked;
}

void Scheduler::enqueue(const Ref<Command>& command) {
  if (lastWait_ && lastWait_->settled() && !lastWait_->failed()) lastWait_ = nullptr;
  if (lastWait_ && !followsAll(*command)) command->prerequisites.push_back(lastWait_);
  if (wouldHold(*command)) {
    hold(command);
  } else if (!runOnHost(*command)) {
    makeRoom(command->weight);
    start(command);
  }
  if (command->order == Order::WaitBarrier) lastWait_ = command;
}

void Scheduler::forgiveFailedWait() {
  if (lastWait_ && lastWait_->failed()) lastWait_ = nullptr;
}

void Scheduler::hold(const Ref<Command>& command) {
  if (heldCount_ >= kMaxHeldCommands) {
    fail(CL_OUT_OF_RESOURCES, heldCount_,
         " commands of this queue wait for a user event, which is the limit; set its status");
  }
  ++heldCount_;
  command->scheduler = this;
  forEachBlocker(*command, [&](Command& blocker) {
    blocker.blocked.push_back(command);
    ++command->blockers;
  });

  if (inOrder_ || precedesAll(*command)) heldBarrier_ = command;
  if (inOrder_) return;
  if (followsAll(*command)) heldSinceMarker_.clear();
  if (heldSinceMarker_.size() > 2 * heldCount_) {
    std::erase_if(heldSinceMarker_, [](const Ref<Command>& other) { return !other->held(); });
  }
  heldSinceMarker_.push_back(command);
}

void Scheduler::makeRoom(uint64_t weight) {
  if (weight > 0 || submitted_ % (lastWasFed_ ? kFedBetweenQueries : kCheckpointInterval) == 0) {
    if (lastWasFed_) retireToLatestCheckpoint();
    retireFinished();
  }
  // Two large transfers may always be under way, so that a script can overlap them with its work.
  while (weight > 0 && weightyCommands_ >= 2 && bytesAhead_ + weight > kMaxBytesAhead) {
    completions_.wait(*Ref<Command>(inFlight_.front()));
  }
  while (submitted_ - retired_ >= kMaxCommandsAhead) {
    completions_.wait(*Ref<Command>(inFlight_[inOrder_ ? inFlight_.size() / 4 : 0]));
  }
}

bool Scheduler::runOnHost(Command& command) {
  if (!command.onHost || !mayReroute_ || lastWait_) return false;
  if (!command.awaited) retireFinished();
  if (const Ref<Command> last = command.awaited ? submittedTail() : nullptr) {
    completions_.wait(*last);
    // The driver would have failed a command that stood behind this one.
    if (last->failed()) {
      settle(command, last->outcome);
      return true;
    }
  }
  for (const Ref<Command>& other : command.prerequisites) {
    if (command.awaited) completions_.wait(*other);
    if (!other->settled() || other->failed()) return false;
  }
  if (!idle() || !(timeline_ ? timeline_->runOnHost(command) : command.onHost())) return false;
  settle(command, CL_COMPLETE);
  return true;
}

bool Scheduler::nextIsCheckpoint() const {
  return (submitted_ + 1) % kCheckpointInterval == 0;
}

bool Scheduler::needsDriverEvent(const Command& command) const {
  if (!inOrder_ || command.timing || timeline_) return true;
  if (command.hostMemory || command.weight > 0 || !command.observers.empty()) return true;
  if (command.interest != Interest::Possible) return command.interest == Interest::Certain;
  return !tuned_ || profiling_ || command.order != Order::Free ||
         ignoredEvents_ < kIgnoredEventsBeforeSaving;
}

// A command that has no driver event shares that of the next one that has.
void Scheduler::prepareToObserve(Command& command) {
  // It is we who look at a command that is timed.
  if (command.interest == Interest::Possible && !command.timing) ignoredEvents_ = 0;
  if (feeder_ != nullptr) feeder_->catchUp();
  if (command.driverEvent) return;
  const auto later =
      std::partition_point(inFlight_.begin(), inFlight_.end(),
                           [&](const auto& other) { return other->serial <= command.serial; });
  const auto witness = std::find_if(later, inFlight_.end(),
                                    [](const Ref<Command>& other) { return other->driverEvent; });
  command.driverEvent = (witness != inFlight_.end() ? *witness : submitMarker())->driverEvent;
}

Ref<Command> Scheduler::submitMarker() {
  Ref<Command> marker = makeFence(Order::Marker);
  marker->interest = Interest::Certain;
  start(marker);
  return marker;
}

void Scheduler::collectWaits(const Command& command) {
  waitScratch_.clear();
  for (const Ref<Command>& other : command.prerequisites) {
    if (other->settled() || (tuned_ && inOrder_ && other->scheduler == this)) continue;
    // OpenCL lets a command wait on another queue's only once that queue is flushed.
    if (other->scheduler != this) {
      other->scheduler->prepareToObserve(*other);
      other->scheduler->flush();
    }
    waitScratch_.push_back(other->driverEvent.get());
  }
  // PoCL remembers only the latest barrier, and would let later commands pass an earlier one.
  if (command.order == Order::WaitBarrier && !waitScratch_.empty() && lastBarrier_ &&
      !lastBarrier_->settled()) {
    waitScratch_.push_back(lastBarrier_->driverEvent.get());
  }
}

bool Scheduler::wantsToFeed() const {
  return launchesInARow_ >= kLaunchesBeforeFeeding && mayReroute_ && !runsOnCpu_ && !timeline_ &&
         heldCount_ == 0 && refusal_.error == CL_SUCCESS && feeder_->available();
}

// Returns the driver's event, if the command needs one.
cl_event Scheduler::submit(Command& command) {
  if (timeline_) command.submittedAt = std::chrono::steady_clock::now();
  cl_event event = nullptr;
  const Submission submission{driver_,
                              queue_.get(),
                              static_cast<cl_uint>(waitScratch_.size()),
                              waitScratch_.empty() ? nullptr : waitScratch_.data(),
                              nextIsCheckpoint() || needsDriverEvent(command) ? &event : nullptr,
                              tuned_};
  const MayRunKernels lent;
  if (command.timing && !keepsTimes_) {
    command.timedEvent = timedQueue_->run(command.submit, submission);
  } else {
    command.submit(submission);
  }
  command.submit = nullptr;
  command.saveForFeeder = nullptr;
  return event;
}

void Scheduler::start(const Ref<Command>& command) {
  collectWaits(*command);
  const bool feeds = command->saveForFeeder && waitScratch_.empty() && !needsDriverEvent(*command);
  if (!feeds && feeder_ != nullptr) feeder_->catchUp();
  const std::vector<Ref<Command>>& prerequisites = command->prerequisites;
  if (command->cancelled ||
      std::any_of(prerequisites.begin(), prerequisites.end(),
                  [](const Ref<Command>& other) { return other->failed(); })) {
    return settle(*command, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  }
  lastWasFed_ = feeds;
  const bool isCheckpoint = nextIsCheckpoint();
  if (feeds) feeder_->add(driver_, queue_.get(), refusal_, command, isCheckpoint);
  cl_event event = feeds ? nullptr : submit(*command);
  launchesInARow_ = command->type == CL_COMMAND_NDRANGE_KERNEL ? launchesInARow_ + 1 : 0;
  command->stage = Command::Stage::Submitted;
  command->scheduler = this;
  command->serial = ++submitted_;
  ++unflushed_;
  if (!inOrder_ && precedesAll(*command)) lastBarrier_ = command;
  if (event == nullptr && !isCheckpoint && command->interest == Interest::None) return;

  if (event != nullptr) command->driverEvent = driver_.adopt(event);
  if (command->interest == Interest::Possible) ++ignoredEvents_;
  inFlight_.push_back(command);
  bytesAhead_ += command->weight;
  weightyCommands_ += command->weight > 0 ? 1 : 0;
  if (!command->observers.empty()) completions_.watch(command);
}

void Scheduler::startHeld(const Ref<Command>& command) {
  try {
    start(command);
    // The script may have flushed while the command was held.
    flushQuietly();
  } catch (const Error& error) {
    settle(*command, error.code());
  }
  if (--heldCount_ == 0) {
    heldSinceMarker_.clear();
    heldBarrier_ = nullptr;
  }
}

void Scheduler::setUserEvent(const Ref<Command>& command, cl_int outcome) {
  settle(*command, outcome);
  // A list and no recursion, because the chain can be as long as the limit allows.
  for (std::deque<Ref<Command>> freed{command}; !freed.empty(); freed.pop_front()) {
    for (const Ref<Command>& next : std::exchange(freed.front()->blocked, {})) {
      next->cancelled = next->cancelled || freed.front()->cancelled;
      if (--next->blockers > 0) continue;
      next->scheduler->startHeld(next);
      freed.push_back(next);
    }
  }
}

Ref<Command> Scheduler::tail() {
  if (heldCount_ == 0) return submittedTail();
  Ref<Command> marker = makeFence(Order::Marker);
  marker->interest = Interest::Certain;
  marker->submit = [this, plainSubmit = marker->submit](const Submission& submit) {
    forgiveFailedWait();
    plainSubmit(submit);
  };
  hold(marker);
  return marker;
}

Ref<Command> Scheduler::submittedTail() {
  forgiveFailedWait();
  if (retired_ == submitted_) return nullptr;
  if (!inFlight_.empty() && inFlight_.back()->serial == submitted_ &&
      inFlight_.back()->driverEvent && (inOrder_ || followsAll(*inFlight_.back()))) {
    return inFlight_.back();
  }
  return submitMarker();
}

cl_int Scheduler::drain() {
  const Ref<Command> last = submittedTail();
  if (last) completions_.wait(*last);
  // A refusal is the cause of whatever failed after it.
  const cl_int refusal = takeRefusal();
  return refusal == CL_SUCCESS && last ? last->outcome : refusal;
}

bool Scheduler::canDeferFlush() const {
  constexpr uint64_t kCommandsPerFlush = 8;
  // The feeder flushes by itself.
  if (lastWasFed_) return true;
  return tuned_ && ignoredEvents_ >= kIgnoredEventsBeforeSaving && unflushed_ < kCommandsPerFlush;
}

void Scheduler::flush() {
  if (feeder_ != nullptr) feeder_->catchUp();
  const MayRunKernels lent;
  if (std::exchange(unflushed_, 0) > 0 || !tuned_) driver_.clFlush(queue_.get());
}

void Scheduler::flushQuietly() noexcept {
  if (feeder_ != nullptr) feeder_->catchUp();
  const MayRunKernels lent;
  if (std::exchange(unflushed_, 0) > 0) driver_.clFlush.function(queue_.get());
}

// Asking costs a microsecond on a GPU, so in an in-order queue one answer serves for many.
void Scheduler::retireFinished() {
  while (const Ref<Command> command = nextToAskAbout()) {
    const cl_int status = askDriver(*command);
    if (status > CL_COMPLETE) return;
    retire(*command, status);
  }
}

void Scheduler::retireToLatestCheckpoint() {
  const auto latest = std::find_if(inFlight_.rbegin(), inFlight_.rend(),
                                   [](const Ref<Command>& other) { return other->driverEvent; });
  if (latest != inFlight_.rend() && askDriver(**latest) == CL_COMPLETE) {
    retire(*Ref<Command>(*latest), CL_COMPLETE);
  }
}

Ref<Command> Scheduler::nextToAskAbout() const {
  if (inFlight_.empty()) return nullptr;
  if (!inOrder_) return inFlight_.front();
  for (const Ref<Command>& command : inFlight_) {
    const bool isOldCheckpoint =
        command->serial % kCheckpointInterval == 0 && command->serial < submitted_;
    // The feeder may not have come to it yet.
    if (command->weight > 0 || isOldCheckpoint) return command->driverEvent ? command : nullptr;
  }
  return nullptr;
}

bool Scheduler::poll(Command& command) {
  return statusOf(command) <= CL_COMPLETE;
}

cl_int Scheduler::statusOf(Command& command) {
  if (command.held()) return command.type == CL_COMMAND_USER ? CL_SUBMITTED : CL_QUEUED;
  if (!command.settled()) {
    Scheduler& scheduler = *command.scheduler;
    scheduler.prepareToObserve(command);
    scheduler.flushQuietly();
    const cl_int status = scheduler.askDriver(command);
    if (status > CL_COMPLETE) return status;
    scheduler.retire(command, status);
  }
  return command.outcome;
}

cl_int Scheduler::askDriver(const Command& command) const {
  if (command.settled()) return command.outcome;
  cl_int status = CL_QUEUED;
  const cl_int error =
      driver_.clGetEventInfo.function(command.driverEvent.get(), CL_EVENT_COMMAND_EXECUTION_STATUS,
                                      sizeof status, &status, nullptr);
  return error != CL_SUCCESS ? error : status;
}

// The caller holds a reference to the command.
void Scheduler::retire(Command& command, cl_int status) {
  const bool impliesEarlier = inOrder_ || followsAll(command);
  for (; impliesEarlier && inFlight_.front().get() != &command; inFlight_.pop_front()) {
    Command& earlier = *inFlight_.front();
    if (earlier.settled()) continue;
    // Drivers fail what follows a failure in an in-order queue, so success speaks for the past.
    const bool inDoubt = !inOrder_ || status < 0 || !earlier.observers.empty();
    const cl_int own = inDoubt && earlier.driverEvent ? askDriver(earlier) : status;
    settleInFlight(earlier, std::min(own, CL_COMPLETE));
  }
  settleInFlight(command, status);
  for (; !inFlight_.empty() && inFlight_.front()->settled(); inFlight_.pop_front()) {
    retired_ = inFlight_.front()->serial;
  }
}

void Scheduler::settleInFlight(Command& command, cl_int status) {
  if (command.outcome < 0) status = command.outcome;
  // The driver may not have been told of a prerequisite, or may ignore its failure.
  for (const Ref<Command>& other : command.prerequisites) {
    if (status == CL_COMPLETE && askDriver(*other) < 0) {
      status = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
    }
  }
  bytesAhead_ -= command.weight;
  weightyCommands_ -= command.weight > 0 ? 1 : 0;
  if (timeline_ || command.timing) readTimes(command, status);
  if (!profiling_) command.driverEvent = nullptr;
  if (!command.observers.empty()) completions_.unwatch(command);
  settle(command, status);
}

void Scheduler::readTimes(Command& command, cl_int status) {
  const Handle<cl_event>& event = command.timedEvent ? command.timedEvent : command.driverEvent;
  const auto times = status < 0 ? std::nullopt : DeviceTimes::of(driver_, event.get());
  if (!times) return;
  if (timeline_) timeline_->add(command, *times);
  if (command.timing) command.timing->time = std::chrono::nanoseconds(times->end - times->start);
}

void Scheduler::settle(Command& command, cl_int outcome) {
  command.stage = Command::Stage::Settled;
  command.outcome = outcome;
  command.scheduler = nullptr;
  command.submit = nullptr;
  command.saveForFeeder = nullptr;
  command.onHost = nullptr;
  command.timedEvent = nullptr;
  command.hostMemory = nullptr;
  command.prerequisites = std::vector<Ref<Command>>();
  for (const base::Task& observer : std::exchange(command.observers, {})) observer();
}

}  // namespace webcl::compute
