#pragma once

#include "compute/kernel.h"
#include "compute/queue.h"

namespace webcl::compute {

Enqueued enqueueNDRangeKernel(Queue& queue, Kernel& kernel, Size dimensions,
                              const std::optional<Coordinates>& offset, const Coordinates& global,
                              const std::optional<Coordinates>& local, const WaitList& after,
                              Event* event);

// One work-item.
Enqueued enqueueTask(Queue& queue, Kernel& kernel, const WaitList& after, Event* event);

}  // namespace webcl::compute
