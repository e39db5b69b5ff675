#pragma once

// The one layer through which OpenCL is called. Tests fill it with a fake.

#include <atomic>
#include <memory>
#include <vector>

#include "compute/error.h"

namespace webcl::compute {

// Shared ownership of one reference to a driver's object.
template <class Raw>
using Handle = std::shared_ptr<std::remove_pointer_t<Raw>>;

[[noreturn]] void failInDriver(cl_int status, const char* function);

template <class Function>
struct Entry {
  const char* name;
  Function* function = nullptr;

  template <class... Arguments>
  void operator()(Arguments... arguments) const {
    if (const cl_int status = function(arguments...)) failInDriver(status, name);
  }

  // For the clGet...Info functions, whose last three arguments these supply.
  template <class T, class... Arguments>
  T value(Arguments... arguments) const {
    T result{};
    (*this)(arguments..., sizeof(T), static_cast<void*>(&result), nullptr);
    return result;
  }

  template <class T, class... Arguments>
  std::vector<T> list(Arguments... arguments) const {
    size_t size = 0;
    (*this)(arguments..., 0, nullptr, &size);
    std::vector<T> result(size / sizeof(T));
    if (!result.empty())
      (*this)(arguments..., result.size() * sizeof(T), static_cast<void*>(result.data()), nullptr);
    return result;
  }

  template <class... Arguments>
  std::string text(Arguments... arguments) const {
    std::vector<char> characters = list<char>(arguments...);
    characters.push_back('\0');
    return characters.data();
  }
};

// clang-format off
#define WEBCL_DRIVER_FUNCTIONS(X) \
  X(clBuildProgram) X(clCreateBuffer) X(clCreateCommandQueue) X(clCreateContext) X(clCreateImage) \
  X(clCreateKernel) X(clCreateProgramWithSource) X(clCreateSampler) X(clCreateSubBuffer) \
  X(clEnqueueBarrierWithWaitList) X(clEnqueueCopyBuffer) X(clEnqueueCopyBufferRect) \
  X(clEnqueueCopyBufferToImage) X(clEnqueueCopyImage) X(clEnqueueCopyImageToBuffer) \
  X(clEnqueueFillBuffer) X(clEnqueueFillImage) X(clEnqueueMapBuffer) \
  X(clEnqueueMarkerWithWaitList) X(clEnqueueNDRangeKernel) X(clEnqueueReadBuffer) \
  X(clEnqueueReadBufferRect) X(clEnqueueReadImage) X(clEnqueueUnmapMemObject) \
  X(clEnqueueWriteBuffer) X(clEnqueueWriteBufferRect) X(clEnqueueWriteImage) X(clFlush) \
  X(clGetCommandQueueInfo) X(clGetContextInfo) X(clGetDeviceIDs) X(clGetDeviceInfo) \
  X(clGetEventInfo) X(clGetEventProfilingInfo) X(clGetKernelWorkGroupInfo) X(clGetMemObjectInfo) \
  X(clGetPlatformIDs) X(clGetPlatformInfo) X(clGetProgramBuildInfo) X(clGetProgramInfo) \
  X(clGetSupportedImageFormats) X(clReleaseCommandQueue) X(clReleaseContext) X(clReleaseEvent) \
  X(clReleaseKernel) X(clReleaseMemObject) X(clReleaseProgram) X(clReleaseSampler) \
  X(clRetainCommandQueue) X(clRetainContext) X(clRetainMemObject) X(clRetainSampler) \
  X(clSetEventCallback) X(clSetKernelArg) X(clSetMemObjectDestructorCallback)
// clang-format on

// Must outlive every handle that it has made.
class Driver {
 public:
#define WEBCL_DECLARE(function) Entry<decltype(::function)> function{#function};
  WEBCL_DRIVER_FUNCTIONS(WEBCL_DECLARE)
#undef WEBCL_DECLARE

  // False if the machine has no OpenCL loader, and then no entry may be called.
  bool loaded() const {
    return clGetPlatformIDs.function != nullptr;
  }

  // Empty, not an error, where there are none.
  std::vector<cl_platform_id> platforms() const;
  std::vector<cl_device_id> devices(cl_platform_id platform) const;

  // For the clCreate... functions, whose last argument this supplies.
  template <class Function, class... Arguments>
  auto create(const Entry<Function>& entry, Arguments... arguments) {
    cl_int status = CL_SUCCESS;
    const auto raw = entry.function(arguments..., &status);
    if (status != CL_SUCCESS) failInDriver(status, entry.name);
    return adopt(raw);
  }

  // Takes over one reference.
  template <class Raw>
  Handle<Raw> adopt(Raw raw) {
    ++liveHandles_;
    return {raw, [this](Raw held) {
              release(held);
              --liveHandles_;
            }};
  }

  // For memory that an object lies in: a kernel may still be running when all else is gone.
  void keepUntilFreed(cl_mem object, std::shared_ptr<void> memory) const;

  long liveHandles() const {
    return liveHandles_;
  }

 private:
  // Nothing can be done about a release that fails.
  void release(cl_context raw) const {
    clReleaseContext.function(raw);
  }
  void release(cl_command_queue raw) const {
    clReleaseCommandQueue.function(raw);
  }
  void release(cl_mem raw) const {
    clReleaseMemObject.function(raw);
  }
  void release(cl_sampler raw) const {
    clReleaseSampler.function(raw);
  }
  void release(cl_program raw) const {
    clReleaseProgram.function(raw);
  }
  void release(cl_kernel raw) const {
    clReleaseKernel.function(raw);
  }
  void release(cl_event raw) const {
    clReleaseEvent.function(raw);
  }

  std::atomic<long> liveHandles_ = 0;
};

}  // namespace webcl::compute
