#pragma once

#include <atomic>
#include <functional>
#include <optional>

#include "base/inbox.h"
#include "base/scriptable.h"
#include "compute/driver.h"

namespace webcl::compute {

class Scheduler;
struct Command;
struct SavedLaunch;

// The last arguments of a clEnqueue... function, and its first.
struct Submission {
  Driver& driver;
  cl_command_queue queue;
  cl_uint waitCount;
  const cl_event* waits;
  cl_event* event;
  // False under --no-tune, when the driver is told even what it knows already.
  bool tuned = true;

  template <class Function, class... Arguments>
  void operator()(const Entry<Function>& entry, Arguments... arguments) const {
    entry(queue, arguments..., waitCount, waits, event);
  }
};

// Hands a command to the driver. It may run long after the script's call, so it owns what it uses.
using Submit = std::function<void(const Submission&)>;

// Asks how long a command takes on its device.
struct Timing {
  std::weak_ptr<Command> command;
  // Set as the command completes.
  std::optional<std::chrono::nanoseconds> time;
};

// The first error with which the driver refused the feeder a launch of one queue. Until the script
// has been told, later launches are dropped too, since they may depend on that one.
struct alignas(64) Refusal {
  std::atomic<cl_int> error = CL_SUCCESS;
};

// Our record of one command, or of a user event. Drivers hang, crash or lie when a user event
// fails, so they never see one: what waits on it stays with us until it is set.
struct Command {
  enum class Stage : uint8_t { Held, Submitted, Settled };

  // How the command stands to the others of its queue, if that is out of order.
  enum class Order : uint8_t {
    Free,
    Marker,       // after all earlier ones
    Barrier,      // after all earlier ones, and before all later ones
    WaitBarrier,  // after its prerequisites, and before all later ones
  };

  // Whether anything will ask how the command went. A driver event cannot be made afterwards.
  enum class Interest : uint8_t { None, Possible, Certain };

  explicit Command(cl_command_type commandType) : type(commandType) {}

  bool held() const { return stage == Stage::Held; }
  bool settled() const { return stage == Stage::Settled; }
  // A launch that the driver refused the feeder has failed before it settles.
  bool failed() const { return outcome < 0; }

  cl_command_type type;
  Stage stage = Stage::Held;
  Order order = Order::Free;
  Interest interest = Interest::None;
  // It waited, directly or through its queue, on a user event that was released unset.
  bool cancelled = false;
  cl_int outcome = CL_COMPLETE;
  // The script's call waits for it.
  bool awaited = false;

  Submit submit;
  // Set, during the script's call, for a launch that another thread may submit later.
  std::function<void(SavedLaunch&)> saveForFeeder;
  // Does the same work on this thread, while the queue is idle, or declines to.
  std::function<bool()> onHost;
  Ref<Timing> timing;
  Handle<cl_event> timedEvent;
  // If one of these fails, so does this command.
  std::vector<Ref<Command>> prerequisites;
  // The script's array, for a transfer.
  std::shared_ptr<void> hostMemory;
  // Bytes that cannot be freed until the command is done.
  uint64_t weight = 0;

  // For a profile.
  std::string kernelName;
  uint64_t hostBytes = 0;
  std::chrono::steady_clock::time_point submittedAt;

  // How many held commands keep this one held, and those that this one keeps held.
  size_t blockers = 0;
  std::vector<Ref<Command>> blocked;

  Scheduler* scheduler = nullptr;  // null for a user event, and once settled
  uint64_t serial = 0;             // its place among the queue's submissions
  // If there is one, it ends with this command or with a later one of an in-order queue.
  Handle<cl_event> driverEvent;
  // Called as it settles. They run no script.
  std::vector<base::Task> observers;
};

}  // namespace webcl::compute
