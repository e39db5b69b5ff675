#pragma once

#include "compute/device.h"

namespace webcl::compute {

class Catalogue;

constexpr std::string_view kWebClProfile = "WEBCL_PROFILE";
constexpr std::string_view kWebClVersion = "WebCL 1.0";

class Platform : public base::Scriptable {
 public:
  Platform(Catalogue& catalogue, cl_platform_id id) : catalogue_(catalogue), id_(id) {}

  cl_platform_id id() const { return id_; }
  Driver& driver() const;
  const Settings& settings() const;
  std::string name() const { return text(CL_PLATFORM_NAME); }
  std::string text(cl_platform_info name) const;

  DeviceList allDevices() const;
  DeviceList devices(std::optional<uint32_t> type);
  InfoValue info(Api api, cl_uint name) const;
  std::vector<std::string> supportedExtensions() const { return commonExtensions(allDevices()); }
  bool enableExtension(const std::string& name) const {
    return enableCommonExtension(allDevices(), name);
  }

 private:
  Catalogue& catalogue_;
  cl_platform_id id_;
};

}  // namespace webcl::compute
