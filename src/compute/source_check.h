#pragma once

#include "compute/settings.h"

namespace webcl::compute {

struct SourceCheck {
  bool passed;
  // Errors and warnings.
  std::string log;
  // Each kernel with its parameters and needs.
  std::string description;
};

// Compiles and vets the text of a file, as for a device that has every extension. It needs no
// driver. Throws Error.
SourceCheck checkSource(const std::string& source, const std::string& fileName,
                        const Settings& settings);

}  // namespace webcl::compute
