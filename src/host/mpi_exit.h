#pragma once

#include "webcl/host.h"

namespace webcl::tools {

// For a program that ends with _exit(). Takes the process out of its MPI job, if a script joined
// one, and returns the status to exit with.
WEBCL_EXPORT int leaveMpiJob(int status);

}  // namespace webcl::tools
