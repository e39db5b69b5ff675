#pragma once

#include <functional>
#include <map>
#include <mutex>

#include "compute/driver.h"

namespace webcl::testing {

// A driver that runs nothing, and fails or stalls on request. One exists at a time.
// It takes every kernel for that of kSource.
class FakeDriver {
 public:
  static constexpr const char* kSource = "kernel void k(global float* data, int count) {}";

  struct Device {
    std::string name;
    cl_device_type type;
    cl_uint computeUnits = 1;
    int platform = 0;
    std::string version = "OpenCL 1.2";
    std::string extensions{};
    cl_command_queue_properties queueProperties = 3;
  };

  struct Event {
    cl_int status = CL_QUEUED;
    std::vector<std::function<void()>> callbacks;
  };

  FakeDriver();
  ~FakeDriver();

  // How often the function has been called.
  int calls(const std::string& function);
  // The next calls of the function return these statuses.
  void failNext(const std::string& function, std::vector<cl_int> statuses);
  // Ends an event of `events`. As PoCL 3.1 does, it calls back only for success.
  void end(size_t index, cl_int status);
  void endAll();

  compute::Driver driver;
  std::vector<Device> devices{{"Fake GPU", CL_DEVICE_TYPE_GPU}};
  // If set, commands stay queued until they are ended.
  bool stalled = false;
  std::function<void()> duringBuild = [] {};
  std::string buildLog = "the log";
  std::vector<std::unique_ptr<Event>> events;
  // The value of `count` at each launch.
  std::vector<int> launchedCounts;
  int liveObjects = 0;

  // For the entries.
  static FakeDriver& current();
  cl_int enter(const std::string& function);
  std::recursive_mutex mutex;
  int countArgument = 0;

 private:
  std::map<std::string, int> calls_;
  std::map<std::string, std::vector<cl_int>> failures_;
};

}  // namespace webcl::testing
