#include "compute/transfers.h"

#include "compute/rectangles.h"
#include "compute/widening.h"

namespace webcl::compute {
namespace {

template <Direction kDirection, class T, class U>
constexpr const auto& either(const T& forRead, const U& forWrite) {
  if constexpr (kDirection == Direction::Read) {
    return forRead;
  } else {
    return forWrite;
  }
}

void requireWholeElements(const Queue& queue, const HostView& host, const char* name, Size bytes) {
  const auto elementSize = static_cast<Size>(traitsOf(host.element).size);
  if (queue.strict() && bytes % elementSize != 0) {
    fail(CL_INVALID_VALUE, name, " is ", bytes, ", which is not a whole number of hostPtr's ",
         elementSize, "-byte elements");
  }
}

Ref<Command> makeTransfer(cl_command_type type, const HostView& host, uint64_t size,
                          Submit submit) {
  Ref<Command> command = makeCommand(type, std::move(submit));
  command->hostMemory = host.owner;
  command->weight = size;
  return command;
}

// Before WebCL 1.0, some pages use the array of a non-blocking read without waiting for it.
template <Direction kDirection>
Enqueued enqueueTransfer(Queue& queue, const Ref<Command>& command, const WaitList& after,
                         Event* event, bool blocking) {
  Enqueued result = queue.enqueue(command, after, event, blocking);
  const bool isOldRead = kDirection == Direction::Read && queue.context().api() == Api::Prototype;
  if (isOldRead && command->stage == Command::Stage::Submitted) {
    queue.runtime().completions().wait(*command);
  }
  return result;
}

template <Direction kDirection>
void submitRect(const Submission& submit, cl_mem buffer, const Layout& inBuffer,
                const Layout& inHost, std::byte* data) {
  const Driver& cl = submit.driver;
  submit(either<kDirection>(cl.clEnqueueReadBufferRect, cl.clEnqueueWriteBufferRect), buffer,
         CL_FALSE, inBuffer.origin.data(), inHost.origin.data(), inBuffer.region.data(),
         inBuffer.rowPitch, inBuffer.slicePitch, inHost.rowPitch, inHost.slicePitch, data);
}

template <Direction kDirection>
Submit imageTransfer(const Image& image, const ImageBox& box, const Layout& inHost,
                     std::byte* data) {
  if (image.widened()) {
    const Layout packed{{}, box.bytes, box.bytes[0], box.bytes[0] * box.bytes[1]};
    return either<kDirection>(readWidened, writeWidened)(
        image, box, [=](const Submission& submit, cl_mem narrow) {
          submitRect<kDirection>(submit, narrow, packed, inHost, data);
        });
  }
  const bool hasSlices = image.type() == CL_MEM_OBJECT_IMAGE3D;
  return [=, handle = image.handle()](const Submission& submit) {
    const Driver& cl = submit.driver;
    submit(either<kDirection>(cl.clEnqueueReadImage, cl.clEnqueueWriteImage), handle.get(),
           CL_FALSE, box.origin.data(), box.region.data(), inHost.rowPitch,
           hasSlices ? inHost.slicePitch : 0, data);
  };
}

}  // namespace

template <Direction kDirection>
Enqueued Transfer<kDirection>::buffer(Queue& queue, MemoryObject& memory, bool blocking,
                                      Size offset, Size size, const HostView& host,
                                      const WaitList& after, Event* event) {
  constexpr cl_command_type kType =
      kDirection == Direction::Read ? CL_COMMAND_READ_BUFFER : CL_COMMAND_WRITE_BUFFER;
  queue.requireUsable(memory.asBuffer());
  requireRange("the buffer", memory.size(), offset, size);
  if (static_cast<size_t>(size) > host.size) {
    fail(CL_INVALID_VALUE, "numBytes is ", size, " but hostPtr holds ", host.size);
  }
  requireWholeElements(queue, host, "numBytes", size);
  if (size == 0) return queue.enqueue(makeEmptyCommand(kType), after, event, blocking);

  const auto transfer = [=, handle = memory.handle(), data = host.data](const Submission& submit) {
    const Driver& cl = submit.driver;
    submit(either<kDirection>(cl.clEnqueueReadBuffer, cl.clEnqueueWriteBuffer), handle.get(),
           CL_FALSE, offset, size, data);
  };
  return enqueueTransfer<kDirection>(queue, makeTransfer(kType, host, size, transfer), after, event,
                                     blocking);
}

template <Direction kDirection>
Enqueued Transfer<kDirection>::bufferRect(Queue& queue, MemoryObject& memory, bool blocking,
                                          const Coordinates& bufferOrigin,
                                          const Coordinates& hostOrigin, const Coordinates& region,
                                          Size bufferRowPitch, Size bufferSlicePitch,
                                          Size hostRowPitch, Size hostSlicePitch,
                                          const HostView& host, const WaitList& after,
                                          Event* event) {
  constexpr cl_command_type kType =
      kDirection == Direction::Read ? CL_COMMAND_READ_BUFFER_RECT : CL_COMMAND_WRITE_BUFFER_RECT;
  queue.requireUsable(memory.asBuffer());
  const Rank rank = rectRank(queue.strict());
  const Triple box = regionOf("region", region, rank);
  const Layout inBuffer =
      Layout::within("the buffer", memory.size(), originOf("bufferOrigin", bufferOrigin, rank), box,
                     bufferRowPitch, bufferSlicePitch);
  const Layout inHost =
      Layout::within("hostPtr", host.size, originOf("hostOrigin", hostOrigin, rank), box,
                     hostRowPitch, hostSlicePitch);
  requireWholeElements(queue, host, "hostRowPitch", hostRowPitch);
  requireWholeElements(queue, host, "hostSlicePitch", hostSlicePitch);

  const Submit transfer =
      submitRectangle(inBuffer, inHost, inBuffer.hasWholeSlicesIn(memory.size()),
                      [handle = memory.handle(), data = host.data](
                          const Submission& submit, const Layout& device, const Layout& array) {
                        submitRect<kDirection>(submit, handle.get(), device, array, data);
                      });
  return enqueueTransfer<kDirection>(queue, makeTransfer(kType, host, volumeOf(box), transfer),
                                     after, event, blocking);
}

template <Direction kDirection>
Enqueued Transfer<kDirection>::image(Queue& queue, MemoryObject& memory, bool blocking,
                                     const Coordinates& origin, const Coordinates& region,
                                     Size rowPitch, const HostView& host, const WaitList& after,
                                     Event* event) {
  return slicedImage(queue, memory, blocking, origin, region, rowPitch, 0, host, after, event);
}

template <Direction kDirection>
Enqueued Transfer<kDirection>::slicedImage(Queue& queue, MemoryObject& memory, bool blocking,
                                           const Coordinates& origin, const Coordinates& region,
                                           Size rowPitch, Size slicePitch, const HostView& host,
                                           const WaitList& after, Event* event) {
  constexpr cl_command_type kType =
      kDirection == Direction::Read ? CL_COMMAND_READ_IMAGE : CL_COMMAND_WRITE_IMAGE;
  const Image& picture = memory.asImage();
  queue.requireUsable(picture);
  const ImageBox box = picture.box("origin", origin, region);
  const Layout inHost = Layout::within("hostPtr", host.size, {}, box.bytes, rowPitch, slicePitch);
  requireWholeElements(queue, host, "hostRowPitch", rowPitch);

  const Submit transfer = imageTransfer<kDirection>(picture, box, inHost, host.data);
  return enqueueTransfer<kDirection>(
      queue, makeTransfer(kType, host, volumeOf(box.bytes), transfer), after, event, blocking);
}

template struct Transfer<Direction::Read>;
template struct Transfer<Direction::Write>;

}  // namespace webcl::compute
