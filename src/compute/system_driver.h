#pragma once

#include "compute/driver.h"

namespace webcl::compute {

// The machine's OpenCL, loaded at the first call and never unloaded.
Driver& systemDriver();

}  // namespace webcl::compute
