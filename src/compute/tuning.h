#pragma once

#include <unordered_map>

#include "compute/feeder.h"
#include "compute/parallel_copy.h"

namespace webcl::compute {

class Grouping;

// What a runtime's queues share in order to go faster.
struct Tuning {
  Feeder feeder;
  ParallelCopy copier;
  // By device and kernel, for scripts that make a kernel anew for each use.
  std::unordered_map<std::string, Ref<Grouping>> groupings;
  uint64_t largeAllocations = 0;
};

}  // namespace webcl::compute
