#pragma once

#include "compute/driver.h"

namespace webcl::compute {

// The machine's OpenCL, loaded at the first call and never unloaded.
Driver& systemDriver();

// Of the threads on which its CPU devices run kernels.
size_t driverStackSize();

}  // namespace webcl::compute
