#pragma once

#include "kernel/tree.h"

namespace webcl::kernel {

// PoCL crashes on a kernel that has both a barrier and a loop with two ways in. Throws Refusal for
// the jumps that could make one. Local memory counts, as a barrier follows its clearing.
void vetJumpsForCpu(const Program& program);

}  // namespace webcl::kernel
