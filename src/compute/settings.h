#pragma once

#include "base/diagnostics.h"
#include "compute/info.h"
#include "compute/system_driver.h"

namespace webcl::compute {

struct Settings {
  // An index, part of a name, "gpu" or "cpu". Empty means the best device.
  std::string device;
  // For pages that break when there is one device only.
  bool listDeviceTwice = false;
  // Refuse what WebCL 1.0 refuses. Otherwise every historical call with a plain meaning works.
  bool strict = false;
  // Kernels run without their guards.
  bool trusted = false;
  bool reportBounds = false;
  // The driver gets every command as the script wrote it.
  bool noTune = false;
  // Given to every build, unchecked.
  std::string buildOptions;
  base::Diagnostics::Sink onNote;
  // Called when a script first needs a device.
  std::function<Driver&()> loadDriver = systemDriver;

  Audience audience(Api api) const {
    if (api == Api::Prototype) return kPrototype;
    return strict ? kStrictStandard : kLenientStandard;
  }
};

}  // namespace webcl::compute
