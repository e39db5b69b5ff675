#include "compute/device.h"

#include <algorithm>

#include "compute/platform.h"

namespace webcl::compute {
namespace {

template <class T>
T ask(const Device& device, cl_uint name) {
  return device.platform().driver().clGetDeviceInfo.value<T>(device.id(), name);
}

template <class T>
InfoValue asNumber(const Device& device, cl_uint name) {
  return number(ask<T>(device, name));
}

InfoValue withinMemoryLimit(const Device& device, cl_uint name) {
  const auto bytes = ask<cl_ulong>(device, name);
  const cl_ulong limit = device.platform().settings().deviceMemoryLimit;
  return number(limit == 0 ? bytes : std::min(bytes, limit));
}

InfoValue asBoolean(const Device& device, cl_uint name) {
  return ask<cl_bool>(device, name) != CL_FALSE;
}

std::string askText(const Device& device, cl_uint name) {
  return device.platform().driver().clGetDeviceInfo.text(device.id(), name);
}

InfoValue asText(const Device& device, cl_uint name) {
  return askText(device, name);
}

template <const std::string_view& kExtension, class T>
InfoValue zeroUntilEnabled(const Device& device, cl_uint name) {
  return device.isEnabled(kExtension) ? asNumber<T>(device, name) : number(0);
}

InfoValue reportedGroupSides(const Device& device, cl_uint) {
  std::array<size_t, 3> sides = device.limits().largestGroupSides;
  for (size_t& side : sides) side = device.reportedGroupLimit(side);
  return numbers(sides);
}

constexpr InfoRow<Device> kDeviceInfo[] = {
    {CL_DEVICE_PROFILE, [](auto&, cl_uint) -> InfoValue { return std::string(kWebClProfile); },
     kStandard},
    {CL_DEVICE_VERSION, [](auto&, cl_uint) -> InfoValue { return std::string(kWebClVersion); },
     kStandard},
    {CL_DEVICE_OPENCL_C_VERSION,
     [](auto&, cl_uint) -> InfoValue { return std::string("WebCL C 1.0"); }, kStandard},
    {CL_DEVICE_EXTENSIONS,
     [](auto& device, cl_uint) -> InfoValue {
       return base::join(device.supportedExtensions(), " ");
     },
     kStandard},
    {CL_DEVICE_EXECUTION_CAPABILITIES, [](auto&, cl_uint) { return number(CL_EXEC_KERNEL); },
     kStandard},
    {CL_DEVICE_SINGLE_FP_CONFIG,
     [](auto& device, cl_uint name) {
       constexpr cl_device_fp_config kNewerBits = CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
       return number(ask<cl_device_fp_config>(device, name) & ~kNewerBits);
     },
     kStandard},
    {CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE, zeroUntilEnabled<kDoubleExtension, cl_uint>,
     kStandard},
    {CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE, zeroUntilEnabled<kDoubleExtension, cl_uint>, kStandard},
    {CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF, zeroUntilEnabled<kHalfExtension, cl_uint>, kStandard},
    {CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF, zeroUntilEnabled<kHalfExtension, cl_uint>, kStandard},
    {CL_DEVICE_DOUBLE_FP_CONFIG, zeroUntilEnabled<kDoubleExtension, cl_device_fp_config>,
     kLenientStandard},

    {CL_DEVICE_PLATFORM,
     [](auto& device, cl_uint) -> InfoValue { return device.platform().shared_from_this(); }},
    {CL_DEVICE_TYPE, [](auto& device, cl_uint) { return number(device.type()); }},
    {CL_DEVICE_MAX_WORK_GROUP_SIZE,
     [](auto& device, cl_uint) {
       return number(device.reportedGroupLimit(device.limits().largestGroup));
     }},
    {CL_DEVICE_MAX_WORK_ITEM_SIZES, reportedGroupSides},
    {CL_DEVICE_QUEUE_PROPERTIES,
     [](auto& device, cl_uint) { return number(device.limits().queueProperties); }},
    {CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE, asNumber<cl_uint>, kHistorical},
    {CL_DEVICE_NAME, asText},
    {CL_DEVICE_VENDOR, asText},
    {CL_DEVICE_PROFILE, asText},
    {CL_DEVICE_VERSION, asText},
    {CL_DEVICE_OPENCL_C_VERSION, asText},
    {CL_DEVICE_EXTENSIONS, asText},
    {CL_DRIVER_VERSION, asText},
    {CL_DEVICE_AVAILABLE, asBoolean},
    {CL_DEVICE_COMPILER_AVAILABLE, asBoolean},
    {CL_DEVICE_IMAGE_SUPPORT, asBoolean},
    {CL_DEVICE_ERROR_CORRECTION_SUPPORT, asBoolean},
    {CL_DEVICE_HOST_UNIFIED_MEMORY, asBoolean},
    {CL_DEVICE_ENDIAN_LITTLE, asBoolean},
    {CL_DEVICE_VENDOR_ID, asNumber<cl_uint>},
    {CL_DEVICE_MAX_COMPUTE_UNITS, asNumber<cl_uint>},
    {CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, asNumber<cl_uint>},
    {CL_DEVICE_MAX_CLOCK_FREQUENCY, asNumber<cl_uint>},
    {CL_DEVICE_ADDRESS_BITS, asNumber<cl_uint>},
    {CL_DEVICE_MAX_READ_IMAGE_ARGS, asNumber<cl_uint>},
    {CL_DEVICE_MAX_WRITE_IMAGE_ARGS, asNumber<cl_uint>},
    {CL_DEVICE_MAX_SAMPLERS, asNumber<cl_uint>},
    {CL_DEVICE_MEM_BASE_ADDR_ALIGN, asNumber<cl_uint>},
    {CL_DEVICE_GLOBAL_MEM_CACHE_TYPE, asNumber<cl_uint>},
    {CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE, asNumber<cl_uint>},
    {CL_DEVICE_MAX_CONSTANT_ARGS, asNumber<cl_uint>},
    {CL_DEVICE_LOCAL_MEM_TYPE, asNumber<cl_uint>},
    {CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR, asNumber<cl_uint>},
    {CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT, asNumber<cl_uint>},
    {CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT, asNumber<cl_uint>},
    {CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG, asNumber<cl_uint>},
    {CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT, asNumber<cl_uint>},
    {CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE, asNumber<cl_uint>},
    {CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF, asNumber<cl_uint>},
    {CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR, asNumber<cl_uint>},
    {CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT, asNumber<cl_uint>},
    {CL_DEVICE_NATIVE_VECTOR_WIDTH_INT, asNumber<cl_uint>},
    {CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG, asNumber<cl_uint>},
    {CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, asNumber<cl_uint>},
    {CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE, asNumber<cl_uint>},
    {CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF, asNumber<cl_uint>},
    {CL_DEVICE_IMAGE2D_MAX_WIDTH, asNumber<size_t>},
    {CL_DEVICE_IMAGE2D_MAX_HEIGHT, asNumber<size_t>},
    {CL_DEVICE_IMAGE3D_MAX_WIDTH, asNumber<size_t>},
    {CL_DEVICE_IMAGE3D_MAX_HEIGHT, asNumber<size_t>},
    {CL_DEVICE_IMAGE3D_MAX_DEPTH, asNumber<size_t>},
    {CL_DEVICE_MAX_PARAMETER_SIZE, asNumber<size_t>},
    {CL_DEVICE_PROFILING_TIMER_RESOLUTION, asNumber<size_t>},
    {CL_DEVICE_MAX_MEM_ALLOC_SIZE, withinMemoryLimit},
    {CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, asNumber<cl_ulong>},
    {CL_DEVICE_GLOBAL_MEM_SIZE, withinMemoryLimit},
    {CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, asNumber<cl_ulong>},
    {CL_DEVICE_LOCAL_MEM_SIZE, asNumber<cl_ulong>},
    {CL_DEVICE_SINGLE_FP_CONFIG, asNumber<cl_ulong>},
    {CL_DEVICE_EXECUTION_CAPABILITIES, asNumber<cl_ulong>},
};

std::array<size_t, 3> askGroupSides(const Device& device) {
  const std::vector<size_t> all = device.platform().driver().clGetDeviceInfo.list<size_t>(
      device.id(), CL_DEVICE_MAX_WORK_ITEM_SIZES);
  std::array<size_t, 3> sides{1, 1, 1};
  std::copy_n(all.begin(), std::min(all.size(), sides.size()), sides.begin());
  return sides;
}

DeviceLimits askLimits(const Device& device) {
  const auto size = [&](cl_uint name) { return ask<size_t>(device, name); };
  return {
      .computeUnits = ask<cl_uint>(device, CL_DEVICE_MAX_COMPUTE_UNITS),
      .globalMemory = ask<cl_ulong>(device, CL_DEVICE_GLOBAL_MEM_SIZE),
      .localMemory = ask<cl_ulong>(device, CL_DEVICE_LOCAL_MEM_SIZE),
      .largestAllocation = ask<cl_ulong>(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
      .baseAlignment = std::max(ask<cl_uint>(device, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8, 1U),
      .largestGroup = size(CL_DEVICE_MAX_WORK_GROUP_SIZE),
      .largestGroupSides = askGroupSides(device),
      .largestImage2D = {size(CL_DEVICE_IMAGE2D_MAX_WIDTH), size(CL_DEVICE_IMAGE2D_MAX_HEIGHT), 1},
      .largestImage3D = {size(CL_DEVICE_IMAGE3D_MAX_WIDTH), size(CL_DEVICE_IMAGE3D_MAX_HEIGHT),
                         size(CL_DEVICE_IMAGE3D_MAX_DEPTH)},
      .queueProperties =
          ask<cl_command_queue_properties>(device, CL_DEVICE_QUEUE_PROPERTIES) & kQueueProperties,
  };
}

}  // namespace

Device::Device(Platform& platform, cl_device_id id)
    : platform_(platform),
      id_(id),
      name_(askText(*this, CL_DEVICE_NAME)),
      type_(ask<cl_device_type>(*this, CL_DEVICE_TYPE) & ~cl_device_type{CL_DEVICE_TYPE_DEFAULT}),
      limits_(askLimits(*this)) {}

size_t Device::reportedGroupLimit(size_t trueLimit) const {
  constexpr size_t kHistoricalLimit = 256;
  return platform_.settings().strict ? trueLimit : std::min(trueLimit, kHistoricalLimit);
}

bool Device::hasDriverExtension(std::string_view name) const {
  const std::vector<std::string> names = base::split(askText(*this, CL_DEVICE_EXTENSIONS), ' ');
  return std::find(names.begin(), names.end(), name) != names.end();
}

InfoValue Device::info(Api api, cl_uint name) const {
  return query(kDeviceInfo, *this, platform_.settings().audience(api), name);
}

std::vector<std::string> Device::supportedExtensions() const {
  std::vector<std::string> names;
  names.reserve(extensions_.size());
  for (const auto& [name, enabled] : extensions_) names.push_back(name);
  return names;
}

bool Device::enableExtension(const std::string& name) {
  const auto extension = extensions_.find(name);
  if (extension == extensions_.end()) return false;
  extension->second = true;
  return true;
}

bool Device::isEnabled(std::string_view extension) const {
  const auto found = extensions_.find(extension);
  return found != extensions_.end() && found->second;
}

double Device::exactTime(cl_ulong nanoseconds) {
  constexpr cl_ulong kRoomBefore = cl_ulong{1} << 50;  // 13 days
  if (!clockOrigin_) clockOrigin_ = nanoseconds - std::min(nanoseconds, kRoomBefore);
  return static_cast<double>(nanoseconds - std::min(nanoseconds, *clockOrigin_));
}

std::vector<std::string> commonExtensions(const DeviceList& devices) {
  if (devices.empty()) return {};
  std::vector<std::string> common = devices.front()->supportedExtensions();
  for (const Ref<Device>& device : devices) {
    const std::vector<std::string> own = device->supportedExtensions();
    std::erase_if(common, [&](const std::string& name) {
      return std::find(own.begin(), own.end(), name) == own.end();
    });
  }
  return common;
}

bool enableCommonExtension(const DeviceList& devices, const std::string& name) {
  const std::vector<std::string> common = commonExtensions(devices);
  if (std::find(common.begin(), common.end(), name) == common.end()) return false;
  for (const Ref<Device>& device : devices) device->enableExtension(name);
  return true;
}

std::string_view typeName(cl_device_type type) {
  if ((type & CL_DEVICE_TYPE_GPU) != 0) return "gpu";
  if ((type & CL_DEVICE_TYPE_ACCELERATOR) != 0) return "accelerator";
  return (type & CL_DEVICE_TYPE_CPU) != 0 ? "cpu" : "other";
}

}  // namespace webcl::compute
