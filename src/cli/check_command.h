#pragma once

#include "cli/command_line.h"

namespace webcl::cli {

// Compiles and vets each kernel file, and returns the exit status.
int checkKernels(const CommandLine& line);

}  // namespace webcl::cli
