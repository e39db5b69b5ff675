#pragma once

#include "web/services.h"

namespace webcl::web {

// The native half of the module webcl/compute, as js/compute/host.ts declares it.
void defineLibrary(glue::Namespace bindings, const Services& services);

}  // namespace webcl::web
