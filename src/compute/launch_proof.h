#pragma once

#include "compute/argument.h"
#include "compute/work_size.h"

namespace webcl::compute {

// Sets `facts` to all that a proof asks of a launch. Launches with equal facts fare alike.
void gatherFacts(const message::Proof& proof, const std::vector<Argument>& arguments,
                 const WorkSize& size, std::vector<uint64_t>& facts);

// The sites whose tests such a launch needs after all.
std::vector<message::Site> unprovenSites(const message::Proof& proof,
                                         const std::vector<uint64_t>& facts, size_t largestGroup);

}  // namespace webcl::compute
