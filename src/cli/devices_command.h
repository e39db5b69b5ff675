#pragma once

#include "webcl/host.h"

namespace webcl::cli {

// Returns the exit status.
int printDevices(Host& host, bool asJson);

}  // namespace webcl::cli
