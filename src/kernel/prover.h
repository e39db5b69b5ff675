#pragma once

#include "kernel/tree.h"

namespace webcl::kernel {

// Returns the sites that need no test: for any launch, or for one that passes the proof which this
// leaves in its kernel's description.
std::set<Site> prove(Program& program);

}  // namespace webcl::kernel
