#pragma once

#include "compute/work_size.h"

namespace webcl::compute {

// The shapes worth trying in place of the script's, the most promising first. Each divides the
// global size, and has at most `largestGroup` work-items.
std::vector<Triple> promisingGroups(const WorkSize& size, const DeviceLimits& limits, bool onCpu,
                                    size_t largestGroup);

// The widest group of at most `largestGroup` work-items that divides the global size.
Triple widestGroup(const WorkSize& size, const DeviceLimits& limits, size_t largestGroup);

}  // namespace webcl::compute
