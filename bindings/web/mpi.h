#pragma once

#include "web/services.h"

namespace webcl::web {

// The native half of the module webcl/mpi, as js/mpi/bindings.d.ts declares it. Joins the job.
void defineMpi(glue::Namespace bindings, const Services& services);

}  // namespace webcl::web
