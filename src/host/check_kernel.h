#pragma once

#include "webcl/host.h"

namespace webcl::tools {

struct KernelCheck {
  bool passed;
  // Errors and warnings.
  std::string log;
  // Each kernel with its parameters and needs.
  std::string description;
};

// Compiles and vets a file of OpenCL C, with no driver. Throws std::runtime_error.
WEBCL_EXPORT KernelCheck checkKernel(const HostOptions& options, const std::string& path);

}  // namespace webcl::tools
