#include "compute/runtime.h"

#include <algorithm>

#include "compute/context.h"
#include "compute/event.h"
#include "compute/tuning.h"

namespace webcl::compute {
namespace {

Extension fromDriver(std::string_view name, std::string_view driversName) {
  return {std::string(name),
          [driversName](const Device& device) { return device.hasDriverExtension(driversName); }};
}

void offer(const Extension& extension, const DeviceList& devices) {
  for (const Ref<Device>& device : devices) {
    if (extension.isSupported(*device)) device->offerExtension(extension.name);
  }
}

std::shared_ptr<std::atomic<uint32_t>> makeStopFlag() {
  struct alignas(Runtime::kStopFlagSpace) Block {
    std::atomic<uint32_t> flag = 0;
  };
  const auto block = std::make_shared<Block>();
  return {block, &block->flag};
}

void drainQuietly(Scheduler& scheduler) {
  try {
    scheduler.drain();
  } catch (const Error&) {
    // A queue that takes no marker is lost, and has nothing more to wait for.
  }
}

}  // namespace

Runtime::Runtime(base::Loop& loop, Settings settings, Collector collector)
    : settings_(std::move(settings)),
      collector_(std::move(collector)),
      diagnostics_(settings_.onNote),
      stopFlag_(makeStopFlag()),
      tuning_(std::make_shared<Tuning>()),
      completions_(std::make_shared<Completions>(loop, settings_.profile.get())) {
  addExtension(fromDriver(kDoubleExtension, "cl_khr_fp64"));
  addExtension(fromDriver(kHalfExtension, "cl_khr_fp16"));
}

Catalogue& Runtime::catalogue() {
  if (!catalogue_) {
    catalogue_ = std::make_unique<Catalogue>(settings_, diagnostics_);
    for (const Extension& extension : extensions_) offer(extension, catalogue_->devices());
  }
  return *catalogue_;
}

void Runtime::addExtension(Extension extension) {
  if (catalogue_) offer(extension, catalogue_->devices());
  extensions_.push_back(std::move(extension));
}

std::vector<Ref<Platform>> Runtime::platforms() {
  touched_ = true;
  try {
    catalogue().requireDevices();
  } catch (const Error& error) {
    if (!catalogue_) throw;
    // An old page takes platforms[0] without looking, and then fails with no hint of the cause.
    diagnostics_.note(error.what());
  }
  return catalogue_->platforms();
}

Ref<Context> Runtime::createContext(Api api, const Platform* platform, cl_device_type type) {
  touched_ = true;
  requireOutsideCallback("create a context");
  if (strict() && platform == nullptr && type == CL_DEVICE_TYPE_ALL) {
    fail(CL_INVALID_DEVICE_TYPE, "DEVICE_TYPE_ALL needs a platform before it");
  }
  return createContext(api, catalogue().selectForContext(platform, type));
}

Ref<Context> Runtime::createContext(Api api, DeviceList devices) {
  requireOutsideCallback("create a context");
  if (devices.empty()) fail(CL_INVALID_VALUE, "the list of devices is empty");
  DeviceList distinct;
  for (size_t index = 0; index < devices.size(); ++index) {
    const Ref<Device>& device = devices[index];
    if (!device) fail(CL_INVALID_DEVICE, "devices[", index, "] is not a WebCLDevice");
    if (&device->platform() != &devices.front()->platform()) {
      fail(CL_INVALID_DEVICE, "devices[0] and devices[", index, "] are on different platforms");
    }
    if (std::count(distinct.begin(), distinct.end(), device) == 0) distinct.push_back(device);
  }
  return std::make_shared<Context>(*this, api, std::move(distinct));
}

std::vector<std::string> Runtime::supportedExtensions() {
  return commonExtensions(catalogue().devices());
}

bool Runtime::enableExtension(const std::string& name) {
  return enableCommonExtension(catalogue().devices(), name);
}

void Runtime::waitForEvents(const EventList& events, std::optional<base::Task> whenFinished) {
  if (!whenFinished) requireOutsideCallback("wait without a callback");
  if (events.empty()) fail(CL_INVALID_VALUE, "the list of events is empty");
  const std::vector<Ref<Command>> commands = commandsOf(events, nullptr);
  requireNoFailure(commands);
  if (!whenFinished) {
    requireCanBlockOn(commands, strict());
    for (const Ref<Command>& command : commands) completions_->wait(*command);
    return requireNoFailure(commands);
  }

  struct Wait {
    EventList events;
    base::Task callback;
    size_t remaining;
  };
  const auto wait = std::make_shared<Wait>(Wait{events, std::move(*whenFinished), events.size()});
  for (const Ref<Event>& event : events) {
    event->observe([this, wait] {
      if (--wait->remaining > 0) return;
      completions_->deliver(wait->callback, [wait] {
        return std::any_of(wait->events.begin(), wait->events.end(),
                           [](const Ref<Event>& one) { return one->released(); });
      });
    });
  }
}

void Runtime::releaseAll() {
  for (const Ref<Resource>& context : contexts_.members()) {
    static_cast<Context&>(*context).releaseAll();
  }
}

void Runtime::drain() {
  for (const Ref<Scheduler>& scheduler : schedulers_) drainQuietly(*scheduler);
  std::erase_if(abandoned_, [this](const Ref<Scheduler>& scheduler) {
    return scheduler->idle() && schedulers_.erase(scheduler) != 0;
  });
}

void Runtime::drainCpuDevices() {
  for (const Ref<Scheduler>& scheduler : schedulers_) {
    if (scheduler->runsOnCpu()) drainQuietly(*scheduler);
  }
}

void Runtime::withdrawHostMemory(const void* owner) {
  std::vector<Command*> waiting;
  for (const Ref<Resource>& context : contexts_.members()) {
    for (const Ref<Event>& event : static_cast<Context&>(*context).unsetEvents()) {
      if (event->command()) waiting.push_back(event->command().get());
    }
  }
  for (std::unordered_set<Command*> seen; !waiting.empty();) {
    Command& command = *waiting.back();
    waiting.pop_back();
    if (command.hostMemory.get() == owner) {
      command.hostMemory = nullptr;
      command.submit = [](const Submission&) {
        fail(CL_INVALID_OPERATION, "the application has taken back the array of this transfer");
      };
    }
    for (const Ref<Command>& next : command.blocked) {
      if (seen.insert(next.get()).second) waiting.push_back(next.get());
    }
  }
}

void Runtime::shutDown() {
  releaseAll();
  try {
    completions_->close();
    drain();
  } catch (const base::Interrupted&) {
    // The schedulers leave the arrays of unfinished transfers to the driver.
  }
  abandoned_.clear();
  schedulers_.clear();
}

void Runtime::requireOutsideCallback(std::string_view action) const {
  if (strict() && completions_->inCallback()) {
    fail(CL_INVALID_OPERATION, "a WebCL callback may not ", action);
  }
}

Ref<Scheduler> Runtime::createScheduler(cl_context context, const Device& device,
                                        cl_command_queue_properties properties) {
  forgetAbandonedSchedulers();
  return addScheduler(std::make_shared<Scheduler>(*completions_, context, device, properties));
}

Ref<Scheduler> Runtime::addScheduler(Ref<Scheduler> scheduler) {
  schedulers_.insert(scheduler);
  return scheduler;
}

void Runtime::abandon(const Ref<Scheduler>& scheduler) noexcept {
  scheduler->flushQuietly();
  if (scheduler->idle()) {
    schedulers_.erase(scheduler);
  } else {
    abandoned_.push_back(scheduler);
  }
}

// A script that drops each queue as soon as it has filled it meets back-pressure here.
void Runtime::forgetAbandonedSchedulers() {
  constexpr size_t kMaxBusy = 64;
  while (!abandoned_.empty()) {
    const Ref<Scheduler> oldest = abandoned_.front();
    if (oldest->hasHeldCommands()) {
      abandoned_.pop_front();
      return abandoned_.push_back(oldest);
    }
    if (abandoned_.size() > kMaxBusy) oldest->drain();
    const Ref<Command> last = oldest->tail();
    if (last && !Scheduler::poll(*last)) return;
    schedulers_.erase(oldest);
    abandoned_.pop_front();
  }
}

Runtime::MemoryClaim Runtime::claimMemory(uint64_t bytes) {
  const uint64_t limit = settings_.deviceMemoryLimit;
  if (limit == 0) return claimOverhead(bytes);
  if (bytes > limit - limitedBytes_) reclaimMemory();
  if (bytes > limit - limitedBytes_) {
    fail(CL_MEM_OBJECT_ALLOCATION_FAILURE, bytes, " bytes are wanted and ", limitedBytes_,
         " are in use, but the application limits device memory to ", limit, " bytes");
  }
  MemoryClaim reported = claimOverhead(bytes);
  limitedBytes_ += bytes;
  return {nullptr,
          [this, bytes, reported = std::move(reported)](void*) { limitedBytes_ -= bytes; }};
}

Runtime::MemoryClaim Runtime::claimOverhead(uint64_t bytes) {
  collector_.reportDeviceBytes(deviceBytes_ + bytes);
  deviceBytes_ += bytes;
  return {nullptr, [this, bytes](void*) {
            deviceBytes_ -= bytes;
            freedBytes_ += bytes;
          }};
}

bool Runtime::isOutOfMemory(cl_int code) {
  return code == CL_MEM_OBJECT_ALLOCATION_FAILURE || code == CL_OUT_OF_RESOURCES ||
         code == CL_OUT_OF_HOST_MEMORY;
}

void Runtime::reclaimMemory() {
  collector_.collect();
  drain();
}

}  // namespace webcl::compute
