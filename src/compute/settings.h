#pragma once

#include <array>
#include <optional>

#include "base/diagnostics.h"
#include "base/file_policy.h"
#include "base/profile.h"
#include "compute/info.h"
#include "compute/system_driver.h"

namespace webcl::compute {

// The first stray access of a launch.
struct BoundsReport {
  std::string kernel;
  std::string file;  // empty if the line and column count from the start of the kernel's source
  int line = 0;
  int column = 0;
  std::array<uint64_t, 3> workItem{};
  std::string object;  // such as "argument 0, `global float* a`"
  int64_t index = 0;
  uint64_t length = 0;
  bool writes = false;

  // One line, without its end.
  std::string format() const;
};

// Where the first character of a kernel's source stands. Both numbers count from 1.
struct SourceOrigin {
  std::string file;
  int line = 1;
  int column = 1;
};

// Callbacks are for the script's thread. Any but loadDriver may be empty.
struct Settings {
  // An index, part of a name, "gpu" or "cpu". Empty means the best device.
  std::string device;
  // Processes that share a machine count from 0, and take the equally fit devices in turn.
  size_t turn = 0;
  // Choices like `device`. If there are any, scripts see only the devices that one of them names.
  std::vector<std::string> visibleDevices;
  // For pages that break when there is one device only.
  bool listDeviceTwice = false;
  // Refuse what WebCL 1.0 refuses. Otherwise every historical call with a plain meaning works.
  bool strict = false;
  // Kernels run without their guards.
  bool trusted = false;
  bool reportBounds = false;
  // Kernels on a CPU poll Runtime::stopFlag().
  bool stoppableKernels = false;
  // The driver gets every command as the script wrote it.
  bool noTune = false;
  // Given to every build, unchecked.
  std::string buildOptions;
  // In bytes, over all buffers and images. 0 is no limit.
  uint64_t deviceMemoryLimit = 0;
  base::Diagnostics::Sink onNote;
  std::function<void(const BoundsReport&)> onBoundsReport;
  // What a kernel may include. Any thread may read through it. Null means nothing.
  std::shared_ptr<const base::FilePolicy> files;
  // The absolute folder of the file that is running, or else the working folder.
  std::function<std::string()> programFolder;
  // Looks for the text in the script's sources and in the files that it read last.
  std::function<std::optional<SourceOrigin>(std::string_view kernelSource)> locateSource;
  // Called when a script first needs a device.
  std::function<Driver&()> loadDriver = systemDriver;
  // Records nothing until it is started.
  std::shared_ptr<base::Profile> profile = std::make_shared<base::Profile>();

  Audience audience(Api api) const {
    if (api == Api::Prototype) return kPrototype;
    return strict ? kStrictStandard : kLenientStandard;
  }
};

}  // namespace webcl::compute
