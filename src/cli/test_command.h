#pragma once

#include "cli/command_line.h"

namespace webcl::cli {

// `webcl-host test`. Returns the exit status.
int runTests(const CommandLine& line);

}  // namespace webcl::cli
