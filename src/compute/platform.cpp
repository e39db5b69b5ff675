#include "compute/platform.h"

#include "compute/catalogue.h"

namespace webcl::compute {
namespace {

InfoValue asText(const Platform& platform, cl_uint name) {
  return platform.text(name);
}

constexpr InfoRow<Platform> kPlatformInfo[] = {
    {CL_PLATFORM_PROFILE, [](auto&, cl_uint) -> InfoValue { return std::string(kWebClProfile); },
     kStandard},
    {CL_PLATFORM_VERSION, [](auto&, cl_uint) -> InfoValue { return std::string(kWebClVersion); },
     kStandard},
    {CL_PLATFORM_EXTENSIONS,
     [](auto& platform, cl_uint) -> InfoValue {
       return base::join(platform.supportedExtensions(), " ");
     },
     kStandard},
    {CL_PLATFORM_PROFILE, asText},
    {CL_PLATFORM_VERSION, asText},
    {CL_PLATFORM_EXTENSIONS, asText},
    {CL_PLATFORM_NAME, asText},
    {CL_PLATFORM_VENDOR, asText},
};

}  // namespace

Driver& Platform::driver() const {
  return catalogue_.driver();
}

const Settings& Platform::settings() const {
  return catalogue_.settings();
}

std::string Platform::text(cl_platform_info name) const {
  return driver().clGetPlatformInfo.text(id_, name);
}

DeviceList Platform::allDevices() const {
  DeviceList own = catalogue_.devices();
  std::erase_if(own, [this](const Ref<Device>& device) { return &device->platform() != this; });
  return own;
}

DeviceList Platform::devices(std::optional<uint32_t> type) {
  const DeviceList found = catalogue_.select(this, type.value_or(CL_DEVICE_TYPE_ALL));
  const bool twice = found.size() == 1 && settings().listDeviceTwice && !settings().strict;
  return twice ? DeviceList(2, found.front()) : found;
}

InfoValue Platform::info(Api api, cl_uint name) const {
  return query(kPlatformInfo, *this, settings().audience(api), name);
}

}  // namespace webcl::compute
