#pragma once

// From one memory object to another.

#include "compute/image.h"
#include "compute/queue.h"

namespace webcl::compute {

Enqueued copyBuffer(Queue& queue, MemoryObject& source, MemoryObject& target, Size sourceOffset,
                    Size targetOffset, Size size, const WaitList& after, Event* event);

Enqueued copyBufferRect(Queue& queue, MemoryObject& source, MemoryObject& target,
                        const Coordinates& sourceOrigin, const Coordinates& targetOrigin,
                        const Coordinates& region, Size sourceRowPitch, Size sourceSlicePitch,
                        Size targetRowPitch, Size targetSlicePitch, const WaitList& after,
                        Event* event);

Enqueued copyImage(Queue& queue, MemoryObject& source, MemoryObject& target,
                   const Coordinates& sourceOrigin, const Coordinates& targetOrigin,
                   const Coordinates& region, const WaitList& after, Event* event);

Enqueued copyImageToBuffer(Queue& queue, MemoryObject& source, MemoryObject& target,
                           const Coordinates& origin, const Coordinates& region, Size offset,
                           const WaitList& after, Event* event);

Enqueued copyBufferToImage(Queue& queue, MemoryObject& source, MemoryObject& target, Size offset,
                           const Coordinates& origin, const Coordinates& region,
                           const WaitList& after, Event* event);

}  // namespace webcl::compute
