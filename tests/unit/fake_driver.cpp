#include "fake_driver.h"

#include <cstring>
#include <set>
#include <tuple>
#include <utility>

namespace webcl::testing {
namespace {

using compute::Driver;

FakeDriver* instance = nullptr;
char token = 0;  // what every handle but an event's points to

FakeDriver& fake() {
  return FakeDriver::current();
}

FakeDriver::Event& eventOf(cl_event event) {
  return *reinterpret_cast<FakeDriver::Event*>(event);
}

// What an entry does unless it has a body of its own: count, fail on request, make an object.
template <auto kEntry, class Result, class... Arguments>
Result plainEntry(Arguments... arguments) {
  const std::lock_guard lock(fake().mutex);
  const std::string name = (fake().driver.*kEntry).name;
  const cl_int status = fake().enter(name);
  [[maybe_unused]] auto last = std::get<sizeof...(Arguments) - 1>(std::tuple(arguments...));
  if constexpr (std::is_pointer_v<Result>) {
    *last = status;
    fake().liveObjects += status == CL_SUCCESS ? 1 : 0;
    return status == CL_SUCCESS ? reinterpret_cast<Result>(&token) : nullptr;
  } else {
    if constexpr (std::is_same_v<decltype(last), cl_event*>) {
      if (status == CL_SUCCESS && name == "clEnqueueNDRangeKernel") {
        fake().launchedCounts.push_back(fake().countArgument);
      }
      if (status == CL_SUCCESS && last != nullptr) {
        auto& event = fake().events.emplace_back(std::make_unique<FakeDriver::Event>());
        event->status = fake().stalled ? CL_QUEUED : CL_COMPLETE;
        *last = reinterpret_cast<cl_event>(event.get());
        ++fake().liveObjects;
      }
    }
    fake().liveObjects -= name.starts_with("clRelease") ? 1 : 0;
    return status;
  }
}

template <auto kEntry, class Result, class... Arguments>
void setPlain(compute::Entry<Result(Arguments...)>& entry) {
  entry.function = plainEntry<kEntry, Result, Arguments...>;
}

struct Reply {
  size_t room;
  void* target;
  size_t* size;

  cl_int bytes(const void* data, size_t count) const {
    if (size != nullptr) *size = count;
    if (target != nullptr) std::memcpy(target, data, std::min(count, room));
    return CL_SUCCESS;
  }
  cl_int text(const std::string& value) const { return bytes(value.c_str(), value.size() + 1); }
  // On a little-endian machine this serves every width.
  cl_int number(int64_t value) const { return bytes(&value, sizeof value); }
  cl_int triple(size_t value) const {
    const std::array<size_t, 3> values{value, value, value};
    return bytes(values.data(), sizeof values);
  }
};

template <class Id>
cl_int listIds(const std::vector<Id>& ids, Id* target, cl_uint* count) {
  if (count != nullptr) *count = ids.size();
  if (target != nullptr) std::copy(ids.begin(), ids.end(), target);
  return CL_SUCCESS;
}

void defineDevices(Driver& driver) {
  static std::array<char, 4> platforms;
  driver.clGetPlatformIDs.function = [](cl_uint, cl_platform_id* target, cl_uint* count) {
    std::set<cl_platform_id> ids;
    for (const auto& device : fake().devices) {
      ids.insert(reinterpret_cast<cl_platform_id>(&platforms.at(device.platform)));
    }
    return listIds({ids.begin(), ids.end()}, target, count);
  };
  driver.clGetPlatformInfo.function = [](cl_platform_id, cl_uint, size_t room, void* target,
                                         size_t* size) {
    return Reply{room, target, size}.text("Fake NVIDIA");
  };
  driver.clGetDeviceIDs.function = [](cl_platform_id platform, cl_device_type, cl_uint,
                                      cl_device_id* target, cl_uint* count) {
    std::vector<cl_device_id> ids;
    for (auto& device : fake().devices) {
      if (reinterpret_cast<cl_platform_id>(&platforms.at(device.platform)) != platform) continue;
      ids.push_back(reinterpret_cast<cl_device_id>(&device));
    }
    return listIds(ids, target, count);
  };
  driver.clGetDeviceInfo.function = [](cl_device_id id, cl_uint name, size_t room, void* target,
                                       size_t* size) {
    const auto& device = *reinterpret_cast<FakeDriver::Device*>(id);
    const Reply reply{room, target, size};
    switch (name) {  // clang-format off
      case CL_DEVICE_NAME: return reply.text(device.name);
      case CL_DEVICE_VERSION: return reply.text(device.version);
      case CL_DEVICE_EXTENSIONS: return reply.text(device.extensions);
      case CL_DEVICE_TYPE: return reply.number(device.type);
      case CL_DEVICE_MAX_COMPUTE_UNITS: return reply.number(device.computeUnits);
      case CL_DEVICE_QUEUE_PROPERTIES: return reply.number(device.queueProperties);
      case CL_DEVICE_MAX_WORK_ITEM_SIZES: return reply.triple(1024);
      case CL_DEVICE_MAX_MEM_ALLOC_SIZE: return reply.number(int64_t{1} << 40);
      default: return reply.number(1024);
    }  // clang-format on
  };
}

void definePrograms(Driver& driver) {
  driver.clBuildProgram.function = [](cl_program, cl_uint, const cl_device_id*, const char*,
                                      void (*)(cl_program, void*), void*) {
    fake().duringBuild();
    return fake().enter("clBuildProgram");
  };
  driver.clGetProgramBuildInfo.function = [](cl_program, cl_device_id, cl_uint, size_t room,
                                             void* target, size_t* size) {
    fake().enter("clGetProgramBuildInfo");
    return Reply{room, target, size}.text(fake().buildLog);
  };
  driver.clGetKernelWorkGroupInfo.function = [](cl_kernel, cl_device_id, cl_uint name, size_t room,
                                                void* target, size_t* size) {
    return Reply{room, target, size}.number(name == CL_KERNEL_WORK_GROUP_SIZE ? 1024 : 0);
  };
  driver.clSetKernelArg.function = [](cl_kernel, cl_uint index, size_t size, const void* value) {
    if (index == 1) std::memcpy(&fake().countArgument, value, size);
    return fake().enter("clSetKernelArg");
  };
}

void defineEvents(Driver& driver) {
  driver.clGetEventInfo.function = [](cl_event event, cl_uint, size_t room, void* target,
                                      size_t* size) {
    const std::lock_guard lock(fake().mutex);
    return Reply{room, target, size}.number(eventOf(event).status);
  };
  driver.clSetEventCallback.function = [](cl_event event, cl_int,
                                          void (*callback)(cl_event, cl_int, void*), void* data) {
    const std::lock_guard lock(fake().mutex);
    const auto call = [=] { callback(event, CL_COMPLETE, data); };
    if (eventOf(event).status == CL_COMPLETE) {
      call();
    } else {
      eventOf(event).callbacks.emplace_back(call);
    }
    return fake().enter("clSetEventCallback");
  };
}

}  // namespace

FakeDriver::FakeDriver() {
  instance = this;
#define WEBCL_SET_PLAIN(function) setPlain<&Driver::function>(driver.function);
  WEBCL_DRIVER_FUNCTIONS(WEBCL_SET_PLAIN)
#undef WEBCL_SET_PLAIN
  defineDevices(driver);
  definePrograms(driver);
  defineEvents(driver);
}

FakeDriver::~FakeDriver() {
  // Callbacks free what they were given.
  for (size_t index = 0; index < events.size(); ++index) end(index, CL_COMPLETE);
  instance = nullptr;
}

FakeDriver& FakeDriver::current() {
  return *instance;
}

cl_int FakeDriver::enter(const std::string& function) {
  const std::lock_guard lock(mutex);
  ++calls_[function];
  std::vector<cl_int>& statuses = failures_[function];
  if (statuses.empty()) return CL_SUCCESS;
  const cl_int status = statuses.front();
  statuses.erase(statuses.begin());
  return status;
}

int FakeDriver::calls(const std::string& function) {
  const std::lock_guard lock(mutex);
  return calls_[function];
}

void FakeDriver::failNext(const std::string& function, std::vector<cl_int> statuses) {
  const std::lock_guard lock(mutex);
  failures_[function] = std::move(statuses);
}

void FakeDriver::end(size_t index, cl_int status) {
  const std::lock_guard lock(mutex);
  Event& event = *events.at(index);
  event.status = status;
  if (status != CL_COMPLETE) return;
  for (const auto& callback : std::exchange(event.callbacks, {})) callback();
}

void FakeDriver::endAll() {
  const std::lock_guard lock(mutex);
  stalled = false;
  for (size_t index = 0; index < events.size(); ++index) {
    if (events[index]->status > CL_COMPLETE) end(index, CL_COMPLETE);
  }
}

}  // namespace webcl::testing
