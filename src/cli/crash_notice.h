#pragma once

namespace webcl::cli {

// A kernel on a CPU device runs in our process, and its fault ends the process. This has a line
// printed first, so that the user looks at the kernel.
void explainKernelCrashes(bool areTrusted);

}  // namespace webcl::cli
