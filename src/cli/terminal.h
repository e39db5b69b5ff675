#pragma once

#include <string_view>

#include "webcl/host.h"

namespace webcl::cli {

// Unbuffered, so that nothing is lost when the watchdog ends the process. If standard output
// cannot be written, the process ends with a message.
void print(std::string_view bytes);
void printError(std::string_view bytes);
// One line on standard error, with the program's name in front.
void complain(std::string_view message);

size_t readInput(std::span<char> buffer);

// Connects a host's streams and errors to those of the process.
void connectToTerminal(HostOptions& options);

}  // namespace webcl::cli
