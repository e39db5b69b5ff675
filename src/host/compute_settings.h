#pragma once

#include "compute/settings.h"
#include "webcl/host.h"

namespace webcl::host {

// What the object model takes from the options, which must outlive it.
compute::Settings computeSettings(const HostOptions& options);

}  // namespace webcl::host
