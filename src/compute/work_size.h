#pragma once

#include <optional>

#include "compute/device.h"
#include "compute/geometry.h"

namespace webcl::compute {

// The shape of a launch as the script gave it.
struct WorkRequest {
  Size dimensions;
  std::optional<Coordinates> offset;
  Coordinates global;
  std::optional<Coordinates> local;
};

// The shape of a launch, checked. Axes beyond `dimensions` have offset 0 and size 1.
struct WorkSize {
  // Far more than a device does in a minute. Drivers count groups in 32 bits.
  static constexpr uint64_t kMaxItems = uint64_t{1} << 40;
  static constexpr uint64_t kMaxGroups = UINT32_MAX;

  cl_uint dimensions = 1;
  Triple offset{0, 0, 0};
  Triple global{1, 1, 1};
  // Without it the driver chooses.
  std::optional<Triple> local;

  // `requiredGroup` is all 0 if the kernel requires none. Outside strict mode an empty offset means
  // none, and surplus elements are ignored.
  static WorkSize check(const WorkRequest& request, const DeviceLimits& limits,
                        const Triple& requiredGroup, bool strict);
};

}  // namespace webcl::compute
