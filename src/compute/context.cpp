#include "compute/context.h"

#include <algorithm>

#include "compute/image_format.h"

namespace webcl::compute {
namespace {

constexpr InfoRow<Context> kContextInfo[] = {
    {CL_CONTEXT_DEVICES, [](auto& context, cl_uint) { return objects(context.devices()); }},
    {CL_CONTEXT_NUM_DEVICES,
     [](auto& context, cl_uint) { return number(context.devices().size()); }},
    {CL_CONTEXT_REFERENCE_COUNT, scriptsReferenceCount, kHistorical},
    {CL_CONTEXT_PROPERTIES,
     [](auto& context, cl_uint) -> InfoValue {
       return PlatformProperty{context.devices().front()->platform().shared_from_this()};
     },
     kHistorical},
};

Handle<cl_context> createHandle(Driver& driver, const DeviceList& devices) {
  std::vector<cl_device_id> ids;
  for (const Ref<Device>& device : devices) ids.push_back(device->id());
  const std::array<cl_context_properties, 3> properties{
      CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(devices[0]->platform().id()), 0};
  return driver.create(driver.clCreateContext, properties.data(), static_cast<cl_uint>(ids.size()),
                       ids.data(), nullptr, nullptr);
}

}  // namespace

Context::Context(Runtime& runtime, Api api, DeviceList devices, Handle<cl_context> adopted)
    : Resource({CL_INVALID_CONTEXT, "context"}),
      runtime_(runtime),
      api_(api),
      devices_(std::move(devices)),
      handle_(std::move(adopted)) {
  if (!handle_) {
    // A GPU's context takes hundreds of megabytes, and scripts make a new one for every click.
    claim_ = runtime.claimOverhead(runsOnCpu() ? 0 : uint64_t{256} << 20);
    handle_ = runtime.retryIfOutOfMemory([&] { return createHandle(runtime.driver(), devices_); });
  }
  joinList(runtime.contexts());
}

Context::~Context() {
  Context::dispose();
}

void Context::dispose() {
  if (serviceQueue_) runtime_.abandon(std::exchange(serviceQueue_, nullptr));
  samplers_ = nullptr;
  handle_ = nullptr;
  claim_ = nullptr;
}

void Context::requireDevice(const Device& device) const {
  if (std::none_of(devices_.begin(), devices_.end(),
                   [&](const Ref<Device>& own) { return own.get() == &device; })) {
    fail(CL_INVALID_DEVICE, device.name(), " is not a device of this context");
  }
}

bool Context::runsOnCpu() const {
  return std::all_of(devices_.begin(), devices_.end(),
                     [](const Ref<Device>& device) { return device->isCpu(); });
}

const Handle<cl_context>& Context::handle() const {
  requireLive();
  return handle_;
}

InfoValue Context::info(Api api, cl_uint name) const {
  requireLive();
  return query(kContextInfo, *this, runtime_.settings().audience(api), name);
}

void Context::releaseAll() {
  for (const Ref<Resource>& member : members_.members()) member->release();
  release();
}

const std::vector<cl_image_format>& Context::imageFormats(cl_mem_flags access,
                                                          cl_mem_object_type type) {
  cl_context context = handle().get();
  if (const auto known = formats_.find({access, type}); known != formats_.end()) {
    return known->second;
  }
  const auto& ask = runtime_.driver().clGetSupportedImageFormats;
  cl_uint count = 0;
  ask(context, access, type, 0, nullptr, &count);
  std::vector<cl_image_format> formats(count);
  if (count > 0) ask(context, access, type, count, formats.data(), nullptr);
  std::erase_if(formats, [](const cl_image_format& format) { return pixelSize(format) == 0; });
  return formats_[{access, type}] = std::move(formats);
}

Scheduler& Context::serviceQueue() {
  if (!serviceQueue_) serviceQueue_ = runtime_.createScheduler(handle().get(), *devices_[0], 0);
  return *serviceQueue_;
}

}  // namespace webcl::compute
