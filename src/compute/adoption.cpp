#include "compute/adoption.h"

#include "compute/queue.h"

namespace webcl::compute {
namespace {

Driver& driverFor(Runtime& runtime, const void* handle, const char* type) {
  if (handle == nullptr) fail(CL_INVALID_VALUE, "the ", type, " is null");
  runtime.catalogue().requireDevices();
  return runtime.driver();
}

Ref<Device> deviceOf(Runtime& runtime, cl_device_id id) {
  for (const Ref<Device>& device : runtime.catalogue().devices()) {
    if (device->id() == id) return device;
  }
  fail(CL_INVALID_DEVICE, "the context has a device that scripts cannot see: a sub-device, one ",
       "older than OpenCL 1.2, or one that visibleDevices leaves out");
}

}  // namespace

template <class Make>
Ref<Resource> Adoptions::findOrMake(const void* handle, const Make& make) {
  if (adopted_.size() > 2 * sizeAfterPruning_) {
    std::erase_if(adopted_, [](const auto& entry) { return entry.second.expired(); });
    sizeAfterPruning_ = adopted_.size();
  }
  Ref<Resource> object = adopted_[handle].lock();
  if (!object || object->released()) {
    object = make();
    adopted_[handle] = object;
  }
  return object;
}

Ref<Resource> Adoptions::adopt(Runtime& runtime, cl_context handle) {
  Driver& cl = driverFor(runtime, handle, "cl_context");
  return findOrMake(handle, [&] {
    DeviceList devices;
    for (cl_device_id id : cl.clGetContextInfo.list<cl_device_id>(handle, CL_CONTEXT_DEVICES)) {
      devices.push_back(deviceOf(runtime, id));
    }
    cl.clRetainContext(handle);
    return std::make_shared<Context>(runtime, Api::Standard, std::move(devices), cl.adopt(handle));
  });
}

Ref<Resource> Adoptions::adopt(Runtime& runtime, cl_command_queue handle) {
  Driver& cl = driverFor(runtime, handle, "cl_command_queue");
  return findOrMake(handle, [&] {
    const auto& ask = cl.clGetCommandQueueInfo;
    const Ref<Resource> context = adopt(runtime, ask.value<cl_context>(handle, CL_QUEUE_CONTEXT));
    const Ref<Device> device = deviceOf(runtime, ask.value<cl_device_id>(handle, CL_QUEUE_DEVICE));
    const auto properties =
        ask.value<cl_command_queue_properties>(handle, CL_QUEUE_PROPERTIES) & kQueueProperties;
    cl.clRetainCommandQueue(handle);
    const Ref<Scheduler> scheduler = runtime.addScheduler(
        std::make_shared<Scheduler>(runtime.completions(), cl.adopt(handle), *device, properties));
    return std::make_shared<Queue>(static_cast<Context&>(*context), device, properties, scheduler);
  });
}

Ref<Resource> Adoptions::adopt(Runtime& runtime, cl_mem handle) {
  Driver& cl = driverFor(runtime, handle, "cl_mem");
  return findOrMake(handle, [&] {
    const auto& ask = cl.clGetMemObjectInfo;
    if (ask.value<cl_mem_object_type>(handle, CL_MEM_TYPE) != CL_MEM_OBJECT_BUFFER) {
      fail(CL_INVALID_MEM_OBJECT, "only a buffer can be adopted, and the cl_mem is an image");
    }
    // Copies need the handle of the whole, which would give the script more than it was meant to
    // have.
    if (ask.value<cl_mem>(handle, CL_MEM_ASSOCIATED_MEMOBJECT) != nullptr) {
      fail(CL_INVALID_MEM_OBJECT, "the cl_mem is a sub-buffer; adopt the whole buffer, and call ",
           "its createSubBuffer");
    }
    const Ref<Resource> context = adopt(runtime, ask.value<cl_context>(handle, CL_MEM_CONTEXT));
    const cl_mem_flags access =
        ask.value<cl_mem_flags>(handle, CL_MEM_FLAGS) & (CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY);
    const auto size = ask.value<size_t>(handle, CL_MEM_SIZE);
    cl.clRetainMemObject(handle);
    return Buffer::adopt(static_cast<Context&>(*context), cl.adopt(handle),
                         access != 0 ? access : CL_MEM_READ_WRITE, size);
  });
}

}  // namespace webcl::compute
