#include "compute/copies.h"

namespace webcl::compute {
namespace {

void requireBothUsable(const Queue& queue, const MemoryObject& source, const MemoryObject& target) {
  target.requireLive();
  queue.requireUsable(source);
  queue.requireUsable(target);
}

// Sub-buffers of one buffer can overlap too.
void requireApart(const Buffer& source, const Layout& from, const Buffer& target,
                  const Layout& to) {
  if (&source.root() == &target.root() &&
      layoutsOverlap(from, source.offset(), to, target.offset())) {
    fail(CL_MEM_COPY_OVERLAP, "the source and the destination overlap");
  }
}

Layout spanAt(Size offset, Size size) {
  const auto bytes = static_cast<size_t>(size);
  return {{static_cast<size_t>(offset), 0, 0}, {bytes, 1, 1}, bytes, bytes};
}

}  // namespace

Enqueued copyBuffer(Queue& queue, MemoryObject& source, MemoryObject& target, Size sourceOffset,
                    Size targetOffset, Size size, const WaitList& after, Event* event) {
  requireBothUsable(queue, source.asBuffer(), target.asBuffer());
  requireRange("srcBuffer", source.size(), sourceOffset, size);
  requireRange("dstBuffer", target.size(), targetOffset, size);
  if (size == 0) return queue.enqueue(makeEmptyCommand(CL_COMMAND_COPY_BUFFER), after, event);
  requireApart(source.asBuffer(), spanAt(sourceOffset, size), target.asBuffer(),
               spanAt(targetOffset, size));

  const auto copy = [=, from = source.handle(), to = target.handle()](const Submission& submit) {
    submit(submit.driver.clEnqueueCopyBuffer, from.get(), to.get(), sourceOffset, targetOffset,
           size);
  };
  return queue.enqueue(makeCommand(CL_COMMAND_COPY_BUFFER, copy), after, event);
}

Enqueued copyBufferRect(Queue& queue, MemoryObject& source, MemoryObject& target,
                        const Coordinates& sourceOrigin, const Coordinates& targetOrigin,
                        const Coordinates& region, Size sourceRowPitch, Size sourceSlicePitch,
                        Size targetRowPitch, Size targetSlicePitch, const WaitList& after,
                        Event* event) {
  requireBothUsable(queue, source.asBuffer(), target.asBuffer());
  const Rank rank = rectRank(queue.strict());
  const Triple box = regionOf("region", region, rank);
  const Layout inSource =
      Layout::within("srcBuffer", source.size(), originOf("srcOrigin", sourceOrigin, rank), box,
                     sourceRowPitch, sourceSlicePitch);
  const Layout inTarget =
      Layout::within("dstBuffer", target.size(), originOf("dstOrigin", targetOrigin, rank), box,
                     targetRowPitch, targetSlicePitch);
  requireApart(source.asBuffer(), inSource, target.asBuffer(), inTarget);
  if (&source == &target &&
      (inSource.rowPitch != inTarget.rowPitch || inSource.slicePitch != inTarget.slicePitch)) {
    fail(CL_INVALID_VALUE, "within one buffer, the source and the destination need equal pitches");
  }

  const auto copy = [=, from = source.handle(), to = target.handle()](const Submission& submit) {
    submit(submit.driver.clEnqueueCopyBufferRect, from.get(), to.get(), inSource.origin.data(),
           inTarget.origin.data(), box.data(), inSource.rowPitch, inSource.slicePitch,
           inTarget.rowPitch, inTarget.slicePitch);
  };
  return queue.enqueue(makeCommand(CL_COMMAND_COPY_BUFFER_RECT, copy), after, event);
}

Enqueued copyImage(Queue& queue, MemoryObject& source, MemoryObject& target,
                   const Coordinates& sourceOrigin, const Coordinates& targetOrigin,
                   const Coordinates& region, const WaitList& after, Event* event) {
  requireBothUsable(queue, source.asImage(), target.asImage());
  if (!sameFormat(source.asImage().format(), target.asImage().format())) {
    fail(CL_IMAGE_FORMAT_MISMATCH, "srcImage and dstImage have different formats");
  }
  // The Khronos suite wants an overlap named before a region that is out of bounds.
  const Rank rank = imageRank(queue.strict());
  if (&source == &target &&
      boxesOverlap(originOf("srcOrigin", sourceOrigin, rank),
                   originOf("dstOrigin", targetOrigin, rank), regionOf("region", region, rank))) {
    fail(CL_MEM_COPY_OVERLAP, "the source and the destination overlap");
  }
  const ImageBox inSource = source.asImage().box("srcOrigin", sourceOrigin, region);
  const ImageBox inTarget = target.asImage().box("dstOrigin", targetOrigin, region);

  const auto copy = [=, from = source.handle(), to = target.handle()](const Submission& submit) {
    submit(submit.driver.clEnqueueCopyImage, from.get(), to.get(), inSource.origin.data(),
           inTarget.origin.data(), inSource.region.data());
  };
  return queue.enqueue(makeCommand(CL_COMMAND_COPY_IMAGE, copy), after, event);
}

Enqueued copyImageToBuffer(Queue& queue, MemoryObject& source, MemoryObject& target,
                           const Coordinates& origin, const Coordinates& region, Size offset,
                           const WaitList& after, Event* event) {
  requireBothUsable(queue, source.asImage(), target.asBuffer());
  const ImageBox box = source.asImage().box("srcOrigin", origin, region);
  requireRange("dstBuffer", target.size(), offset, static_cast<Size>(volumeOf(box.bytes)));

  const auto copy = [=, from = source.handle(), to = target.handle()](const Submission& submit) {
    submit(submit.driver.clEnqueueCopyImageToBuffer, from.get(), to.get(), box.origin.data(),
           box.region.data(), offset);
  };
  return queue.enqueue(makeCommand(CL_COMMAND_COPY_IMAGE_TO_BUFFER, copy), after, event);
}

Enqueued copyBufferToImage(Queue& queue, MemoryObject& source, MemoryObject& target, Size offset,
                           const Coordinates& origin, const Coordinates& region,
                           const WaitList& after, Event* event) {
  requireBothUsable(queue, source.asBuffer(), target.asImage());
  const ImageBox box = target.asImage().box("dstOrigin", origin, region);
  requireRange("srcBuffer", source.size(), offset, static_cast<Size>(volumeOf(box.bytes)));

  const auto copy = [=, from = source.handle(), to = target.handle()](const Submission& submit) {
    submit(submit.driver.clEnqueueCopyBufferToImage, from.get(), to.get(), offset,
           box.origin.data(), box.region.data());
  };
  return queue.enqueue(makeCommand(CL_COMMAND_COPY_BUFFER_TO_IMAGE, copy), after, event);
}

}  // namespace webcl::compute
