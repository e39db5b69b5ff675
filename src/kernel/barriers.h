#pragma once

#include "kernel/tree.h"

namespace webcl::kernel {

// A driver for a CPU runs a group as loops between its barriers, and trusts every work-item to come
// to the same ones. When they do not, it runs code with variables that were never set.
//
// With `enforce`, each decision that bears on a barrier, and that work-items may not agree on, is
// put to a Vote. Returns the places of those that depend on a work-item's id.
std::set<Location> uniteAtBarriers(Program& program, bool enforce);

}  // namespace webcl::kernel
