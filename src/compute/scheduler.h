#pragma once

#include <deque>
#include <utility>

#include "compute/completions.h"
#include "compute/samplers.h"

namespace webcl::compute {

class Device;
class DeviceTimeline;
class Feeder;
class Staging;
class TimedQueue;

// Feeds one driver queue: holds commands back, follows them in flight, and keeps the script from
// running too far ahead. It outlives the script's queue until its last command has settled.
class Scheduler {
 public:
  static constexpr uint64_t kMaxCommandsAhead = 4096;
  static constexpr uint64_t kMaxBytesAhead = uint64_t{256} << 20;
  static constexpr size_t kMaxHeldCommands = 1 << 20;

  Scheduler(Completions& completions, cl_context context, const Device& device,
            cl_command_queue_properties properties);
  // For a queue of the application's, which may put commands of its own there.
  Scheduler(Completions& completions, Handle<cl_command_queue> queue, const Device& device,
            cl_command_queue_properties properties);
  Scheduler(const Scheduler&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;
  ~Scheduler();

  Driver& driver() const { return driver_; }
  bool runsOnCpu() const { return runsOnCpu_; }
  // Whether a command may ask for its Timing.
  bool canTime() const { return keepsTimes_ || timedQueue_; }
  // Every queue that launches the script's kernels needs the runtime's feeder, and the context's
  // samplers.
  void serveScript(Feeder& feeder, Ref<Samplers> samplers) {
    feeder_ = &feeder;
    samplers_ = std::move(samplers);
  }
  // Whether it pays to make the next launch one that may be fed.
  bool wantsToFeed() const;
  // The script's call has returned by the time that the driver refuses a launch that was fed. So
  // the next call that blocks reports the error.
  cl_int takeRefusal() { return refusal_.error.exchange(CL_SUCCESS); }
  // Null unless transfers may go through pinned memory.
  Staging* staging() const { return staging_.get(); }
  bool idle() const { return heldCount_ == 0 && retired_ == submitted_; }
  bool hasHeldCommands() const { return heldCount_ > 0; }

  // Whether the command, enqueued now, would have to wait for a user event.
  bool wouldHold(const Command& command) const;
  // Submits the command or holds it. If this throws, nothing has happened.
  void enqueue(const Ref<Command>& command);
  // A command that settles when all enqueued so far have; null if they have.
  Ref<Command> tail();
  // Blocks until all that has gone to the driver has settled, and returns the last outcome.
  cl_int drain();

  void flush();
  // True in a long run of launches whose events the script ignores, where one flush serves several.
  bool canDeferFlush() const;
  // A queue that cannot be flushed shows it in the status of its commands.
  void flushQuietly() noexcept;

  // Sees to it that a submitted command has a driver event.
  void prepareToObserve(Command& command);

  // Asks the driver, if need be. Returns whether the command has settled.
  static bool poll(Command& command);
  // As getInfo reports it.
  static cl_int statusOf(Command& command);
  // Sets a user event, and submits, or fails, all that waited on it.
  static void setUserEvent(const Ref<Command>& command, cl_int outcome);

 private:
  template <class Visit>
  void forEachBlocker(const Command& command, const Visit& visit) const;
  void hold(const Ref<Command>& command);
  void forgiveFailedWait();
  void makeRoom(uint64_t weight);
  bool runOnHost(Command& command);
  void collectWaits(const Command& command);
  cl_event submit(Command& command);
  void readTimes(Command& command, cl_int status);
  void start(const Ref<Command>& command);
  void startHeld(const Ref<Command>& command);
  bool nextIsCheckpoint() const;
  bool needsDriverEvent(const Command& command) const;
  Ref<Command> submitMarker();
  Ref<Command> submittedTail();
  void retireFinished();
  void retireToLatestCheckpoint();
  Ref<Command> nextToAskAbout() const;
  cl_int askDriver(const Command& command) const;
  void retire(Command& command, cl_int status);
  void settleInFlight(Command& command, cl_int status);
  static void settle(Command& command, cl_int outcome);

  Refusal refusal_;
  Driver& driver_;
  Completions& completions_;
  Handle<cl_command_queue> queue_;
  bool inOrder_;
  bool profiling_;
  bool runsOnCpu_;
  bool tuned_;
  bool keepsTimes_;
  // Nobody can tell how and when the queue's commands reach the driver.
  bool mayReroute_ = false;
  std::unique_ptr<DeviceTimeline> timeline_;
  std::unique_ptr<Staging> staging_;
  std::unique_ptr<TimedQueue> timedQueue_;
  Feeder* feeder_ = nullptr;
  Ref<Samplers> samplers_;
  uint64_t launchesInARow_ = 0;
  bool lastWasFed_ = false;
  uint64_t unflushed_ = 0;

  // Submitted commands that have a driver event or may be asked about, oldest first.
  std::deque<Ref<Command>> inFlight_;
  uint64_t submitted_ = 0;
  uint64_t retired_ = 0;
  uint64_t ignoredEvents_ = 0;
  uint64_t bytesAhead_ = 0;
  size_t weightyCommands_ = 0;
  Ref<Command> lastBarrier_;
  std::vector<cl_event> waitScratch_;

  size_t heldCount_ = 0;
  // Held commands that the next marker must follow, and the one that every command must.
  std::vector<Ref<Command>> heldSinceMarker_;
  Ref<Command> heldBarrier_;
  // The last enqueueWaitForEvents. If it fails, so does each later command until a finish.
  Ref<Command> lastWait_;
};

// A marker or barrier, which needs nothing but its place in the queue.
Ref<Command> makeFence(Command::Order order);

}  // namespace webcl::compute
