#include "compute/transfers.h"

#include "compute/rectangles.h"
#include "compute/staging.h"
#include "compute/tuning.h"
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
  command->weight = command->hostBytes = size;
  return command;
}

// Before WebCL 1.0, some pages use the array of a non-blocking read without waiting for it.
template <Direction kDirection>
bool isAwaited(const Queue& queue, bool blocking) {
  return blocking || (kDirection == Direction::Read && queue.context().api() == Api::Prototype);
}

template <Direction kDirection>
Enqueued enqueueTransfer(Queue& queue, const Ref<Command>& command, const WaitList& after,
                         Event* event, bool blocking) {
  command->awaited = isAwaited<kDirection>(queue, blocking);
  Enqueued result = queue.enqueue(command, after, event, blocking);
  if (command->awaited && command->stage == Command::Stage::Submitted) {
    queue.runtime().completions().wait(*command);
  }
  return result;
}

// On a CPU device. It spares two hand-overs between threads, which take as long as this many bytes.
constexpr Size kLargestQuickCopy = 1 << 20;

template <Direction kDirection>
void offerCopy(Command& command, Queue& queue, std::byte* inBuffer, std::byte* inHost,
               size_t size) {
  command.onHost = [=, &copier = queue.runtime().tuning().copier] {
    copier.copyInRun(either<kDirection>(inHost, inBuffer), either<kDirection>(inBuffer, inHost),
                     size);
    return true;
  };
}

template <Direction kDirection>
void offerStaging(Command& command, Queue& queue, Staging::Job job) {
  Staging* staging = queue.scheduler().staging();
  if (staging == nullptr || job.size < Staging::kSmallestTransfer) return;
  command.onHost = [staging, job = std::move(job), &copier = queue.runtime().tuning().copier] {
    if (!staging->accepts(job.size, job.granule)) return false;
    (staging->*either<kDirection>(&Staging::read, &Staging::write))(job, copier);
    return true;
  };
}

template <Direction kDirection>
void submitImage(const Submission& submit, cl_mem image, const Triple& origin, const Triple& region,
                 size_t rowPitch, size_t slicePitch, std::byte* data) {
  const Driver& cl = submit.driver;
  submit(either<kDirection>(cl.clEnqueueReadImage, cl.clEnqueueWriteImage), image, CL_FALSE,
         origin.data(), region.data(), rowPitch, slicePitch, data);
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
    submitImage<kDirection>(submit, handle.get(), box.origin, box.region, inHost.rowPitch,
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

  const auto movePart = [offset, handle = memory.handle()](const Submission& submit, size_t start,
                                                           size_t length, std::byte* data) {
    const Driver& cl = submit.driver;
    submit(either<kDirection>(cl.clEnqueueReadBuffer, cl.clEnqueueWriteBuffer), handle.get(),
           CL_FALSE, offset + start, length, data);
  };
  const Ref<Command> command = makeTransfer(
      kType, host, size,
      [=, data = host.data](const Submission& submit) { movePart(submit, 0, size, data); });
  if (memory.sharedBytes() == nullptr) {
    offerStaging<kDirection>(*command, queue, {host.data, static_cast<size_t>(size), 1, movePart});
  } else if (size <= kLargestQuickCopy || isAwaited<kDirection>(queue, blocking)) {
    offerCopy<kDirection>(*command, queue, memory.sharedBytes() + offset, host.data, size);
  }
  return enqueueTransfer<kDirection>(queue, command, after, event, blocking);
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

  const size_t size = volumeOf(box.bytes);
  const Ref<Command> command =
      makeTransfer(kType, host, size, imageTransfer<kDirection>(picture, box, inHost, host.data));
  if (const size_t row = box.bytes[0];
      !picture.widened() && box.region[2] == 1 && inHost.rowPitch == row) {
    const auto moveRows = [=, handle = picture.handle()](const Submission& submit, size_t start,
                                                         size_t length, std::byte* data) {
      submitImage<kDirection>(submit, handle.get(),
                              {box.origin[0], box.origin[1] + start / row, box.origin[2]},
                              {box.region[0], length / row, 1}, row, 0, data);
    };
    offerStaging<kDirection>(*command, queue, {host.data, size, row, moveRows});
  }
  return enqueueTransfer<kDirection>(queue, command, after, event, blocking);
}

template struct Transfer<Direction::Read>;
template struct Transfer<Direction::Write>;

}  // namespace webcl::compute
