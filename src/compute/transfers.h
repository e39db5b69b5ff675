#pragma once

// Between a script's array and a memory object. The driver gets the array's own memory, which the
// command holds until it has settled.

#include "compute/image.h"
#include "compute/queue.h"

namespace webcl::compute {

enum class Direction : uint8_t { Read, Write };

template <Direction kDirection>
struct Transfer {
  static Enqueued buffer(Queue& queue, MemoryObject& memory, bool blocking, Size offset, Size size,
                         const HostView& host, const WaitList& after, Event* event);

  static Enqueued bufferRect(Queue& queue, MemoryObject& memory, bool blocking,
                             const Coordinates& bufferOrigin, const Coordinates& hostOrigin,
                             const Coordinates& region, Size bufferRowPitch, Size bufferSlicePitch,
                             Size hostRowPitch, Size hostSlicePitch, const HostView& host,
                             const WaitList& after, Event* event);

  static Enqueued image(Queue& queue, MemoryObject& memory, bool blocking,
                        const Coordinates& origin, const Coordinates& region, Size rowPitch,
                        const HostView& host, const WaitList& after, Event* event);

  // The form of 2011, which has a slice pitch.
  static Enqueued slicedImage(Queue& queue, MemoryObject& memory, bool blocking,
                              const Coordinates& origin, const Coordinates& region, Size rowPitch,
                              Size slicePitch, const HostView& host, const WaitList& after,
                              Event* event);
};

using Read = Transfer<Direction::Read>;
using Write = Transfer<Direction::Write>;

}  // namespace webcl::compute
