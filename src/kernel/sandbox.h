#pragma once

namespace webcl::kernel {

// Limits this process's time and memory, and leaves it no way to a file, a network or another
// process but its standard input. False if that could not be done.
bool enterSandbox();

}  // namespace webcl::kernel
