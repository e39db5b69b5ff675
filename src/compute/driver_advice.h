#pragma once

#include "compute/driver.h"

namespace webcl::compute {

// Why the driver has no device for us, and what to do about it.
std::string explainMissingDevices(const Driver& driver);

// What to do if NVIDIA's OpenCL is installed but the loader does not list it; otherwise "".
std::string explainUnregisteredNvidia(const Driver& driver);

}  // namespace webcl::compute
