#pragma once

#include "compute/platform.h"

namespace webcl::compute {

// The machine's platforms and devices. The chosen device is first, then the rest from the best
// down, and platforms are in the order of their first device.
class Catalogue {
 public:
  // Loads the driver. Throws DEVICE_NOT_FOUND if no device matches Settings::device.
  Catalogue(const Settings& settings, base::Diagnostics& diagnostics);

  Driver& driver() const { return driver_; }
  const Settings& settings() const { return settings_; }
  const std::vector<Ref<Platform>>& platforms() const { return platforms_; }
  const DeviceList& devices() const { return devices_; }
  // Best first, whatever was chosen. An index into this is what Settings::device takes.
  const DeviceList& ranking() const { return ranking_; }

  // The devices of a type, all on one platform: the given one, or else the best that has any.
  DeviceList select(const Platform* platform, cl_device_type type);
  // The same, except that outside strict mode the user's choice overrules the script's.
  DeviceList selectForContext(const Platform* platform, cl_device_type type);

  // Throws DEVICE_NOT_FOUND, with what to do, if there is no device at all.
  void requireDevices() const;

 private:
  void discover();
  void hideOtherDevices();
  void moveChoiceFirst();
  DeviceList substitute(cl_device_type wanted, const Ref<Device>& device, std::string_view reason);

  const Settings& settings_;
  base::Diagnostics& diagnostics_;
  Driver& driver_;
  std::vector<Ref<Platform>> platforms_;
  DeviceList ranking_;
  DeviceList devices_;
};

}  // namespace webcl::compute
