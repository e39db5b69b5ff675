#pragma once

#include "cli/command_line.h"
#include "cli/watchdog.h"

namespace webcl::cli {

// Throws UsageError, which lists the devices, if none matches the host's choice.
void requireChosenDevice(Host& host);

// A host on the terminal, with the command line's default grants. It is never destroyed: the
// process ends without waiting for a kernel or a build.
Host& startHost(const CommandLine& line, Watchdog& watchdog);

// Runs the file or code with its steps, and returns the exit status.
int runProgram(Host& host, const CommandLine& line, Watchdog& watchdog);

}  // namespace webcl::cli
