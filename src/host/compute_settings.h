#pragma once

#include "base/file_policy.h"
#include "compute/settings.h"
#include "webcl/host.h"

namespace webcl::host {

// What the object model takes from the host. The references must outlive it.
compute::Settings computeSettings(const HostOptions& options, const base::FilePolicy& files,
                                  base::Diagnostics& diagnostics);

}  // namespace webcl::host
