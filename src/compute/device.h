#pragma once

#include <array>
#include <map>
#include <optional>

#include "compute/settings.h"

namespace webcl::compute {

class Platform;

inline constexpr std::string_view kDoubleExtension = "KHR_fp64";
inline constexpr std::string_view kHalfExtension = "KHR_fp16";

constexpr cl_command_queue_properties kQueueProperties =
    CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE;

// What we check against before a call reaches the driver.
struct DeviceLimits {
  cl_uint computeUnits;
  cl_ulong globalMemory;
  cl_ulong localMemory;
  cl_ulong largestAllocation;
  size_t baseAlignment;  // in bytes
  size_t largestGroup;
  std::array<size_t, 3> largestGroupSides;
  std::array<size_t, 3> largestImage2D;
  std::array<size_t, 3> largestImage3D;
  cl_command_queue_properties queueProperties;
};

class Device : public base::Scriptable {
 public:
  Device(Platform& platform, cl_device_id id);

  Platform& platform() const { return platform_; }
  cl_device_id id() const { return id_; }
  const std::string& name() const { return name_; }
  cl_device_type type() const { return type_; }
  bool isCpu() const { return (type_ & CL_DEVICE_TYPE_CPU) != 0; }
  const DeviceLimits& limits() const { return limits_; }
  // What a query says of a limit on work-groups. Old pages derive their group from it, and go wrong
  // above what the GPUs of their day had. A launch is checked against the true limit.
  size_t reportedGroupLimit(size_t trueLimit) const;
  bool hasDriverExtension(std::string_view name) const;

  InfoValue info(Api api, cl_uint name) const;

  // WebCL's extensions, each off until it is enabled.
  void offerExtension(std::string_view name) { extensions_.emplace(name, false); }
  std::vector<std::string> supportedExtensions() const;
  bool enableExtension(const std::string& name);
  bool isEnabled(std::string_view extension) const;

  // A profiling time that a double holds exactly. Some drivers count from 1970.
  double exactTime(cl_ulong nanoseconds);

 private:
  Platform& platform_;
  cl_device_id id_;
  std::string name_;
  cl_device_type type_;
  DeviceLimits limits_;
  std::map<std::string, bool, std::less<>> extensions_;
  std::optional<cl_ulong> clockOrigin_;
};

using DeviceList = std::vector<Ref<Device>>;

// For a platform or the whole machine: what every one of the devices supports.
std::vector<std::string> commonExtensions(const DeviceList& devices);
bool enableCommonExtension(const DeviceList& devices, const std::string& name);

// "gpu", "cpu", "accelerator" or "other".
std::string_view typeName(cl_device_type type);

}  // namespace webcl::compute
