#pragma once

#include <deque>
#include <unordered_set>
#include <utility>

#include "compute/catalogue.h"
#include "compute/resource.h"
#include "compute/scheduler.h"

namespace webcl::compute {

class Context;
class Event;
struct Tuning;

// An element is null where the script's list held something else.
using EventList = std::vector<Ref<Event>>;

// A WebCL extension. Those of other modules add themselves, and their methods.
struct Extension {
  std::string name;
  std::function<bool(const Device&)> isSupported;
};

// The script engine's collector, which frees the objects that a script dropped. Either call may
// destroy any object that only the script holds.
struct Collector {
  std::function<void(uint64_t)> reportDeviceBytes = [](uint64_t) {};
  std::function<void()> collect = [] {};
};

// The root of the object model: the script's `webcl`. It must outlive all that it makes.
class Runtime : public base::Scriptable {
 public:
  // Counts as device memory in use while a copy is held.
  using MemoryClaim = std::shared_ptr<void>;

  Runtime(base::Loop& loop, Settings settings, Collector collector = {});

  const Settings& settings() const { return settings_; }
  bool strict() const { return settings_.strict; }
  // Loads the driver on first use.
  Catalogue& catalogue();
  bool touched() const { return touched_; }
  Driver& driver() { return catalogue().driver(); }
  Completions& completions() { return *completions_; }
  Tuning& tuning() { return *tuning_; }
  void addExtension(Extension extension);

  std::vector<Ref<Platform>> platforms();
  Ref<Context> createContext(Api api, const Platform* platform, cl_device_type type);
  Ref<Context> createContext(Api api, DeviceList devices);
  std::vector<std::string> supportedExtensions();
  bool enableExtension(const std::string& name);
  void waitForEvents(const EventList& events, std::optional<base::Task> whenFinished);
  void releaseAll();

  // Blocks until the devices have done all that they were given. Throws Interrupted.
  void drain();
  void drainCpuDevices();
  // While it is not 0, stoppable kernels return early. Any thread may set it. It starts a block of
  // kStopFlagSpace bytes with that alignment, so a driver can use it in place.
  static constexpr size_t kStopFlagSpace = 128;
  const std::shared_ptr<std::atomic<uint32_t>>& stopFlag() const { return stopFlag_; }
  // Transfers of this array that wait for a user event let go of it, and fail when that is set.
  void withdrawHostMemory(const void* owner);
  // Cancels callbacks, drains unless interrupted, and releases everything.
  void shutDown();

  // For the objects of the model.
  ResourceList& contexts() { return contexts_; }
  void requireOutsideCallback(std::string_view action) const;
  Ref<Scheduler> createScheduler(cl_context context, const Device& device,
                                 cl_command_queue_properties properties);
  Ref<Scheduler> addScheduler(Ref<Scheduler> scheduler);
  // For a queue that is gone. Its scheduler stays for as long as it has work.
  void abandon(const Ref<Scheduler>& scheduler) noexcept;
  // Throws MEM_OBJECT_ALLOCATION_FAILURE at Settings::deviceMemoryLimit.
  MemoryClaim claimMemory(uint64_t bytes);
  // For what the driver takes for itself, which urges the collector and is under no limit.
  MemoryClaim claimOverhead(uint64_t bytes);
  // What the script has dropped may be all that stands in the way of an allocation.
  template <class Allocate>
  auto retryIfOutOfMemory(const Allocate& allocate) {
    try {
      return allocate();
    } catch (const Error& error) {
      if (!isOutOfMemory(error.code())) throw;
    }
    reclaimMemory();
    return allocate();
  }
  // What was released since the last call, which commands in flight may still be using.
  uint64_t takeFreedBytes() { return std::exchange(freedBytes_, 0); }

 private:
  static bool isOutOfMemory(cl_int code);
  void reclaimMemory();
  void forgetAbandonedSchedulers();

  Settings settings_;
  Collector collector_;
  base::Diagnostics diagnostics_;
  std::vector<Extension> extensions_;
  std::unique_ptr<Catalogue> catalogue_;
  bool touched_ = false;
  uint64_t deviceBytes_ = 0;
  uint64_t limitedBytes_ = 0;
  uint64_t freedBytes_ = 0;
  std::shared_ptr<std::atomic<uint32_t>> stopFlag_;
  ResourceList contexts_;
  Ref<Tuning> tuning_;
  Ref<Completions> completions_;
  std::unordered_set<Ref<Scheduler>> schedulers_;
  std::deque<Ref<Scheduler>> abandoned_;
};

}  // namespace webcl::compute
