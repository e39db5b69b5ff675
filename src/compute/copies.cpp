#include "compute/copies.h"

#include "compute/rectangles.h"
#include "compute/widening.h"

namespace webcl::compute {
namespace {

void requireBothUsable(const Queue& queue, const MemoryObject& source, const MemoryObject& target) {
  target.requireLive();
  queue.requireUsable(source);
  queue.requireUsable(target);
}

[[noreturn]] void refuseOverlap() {
  fail(CL_MEM_COPY_OVERLAP, "the source and the destination overlap");
}

// Returns the offset in the buffer's root.
size_t placeRange(std::string_view name, const Buffer& buffer, Size offset, Size size) {
  requireRange(name, buffer.size(), offset, size);
  return buffer.offset() + offset;
}

void copyBox(const Submission& submit, cl_mem from, const Layout& read, cl_mem to,
             const Layout& written) {
  try {
    return submit(submit.driver.clEnqueueCopyBufferRect, from, to, read.origin.data(),
                  written.origin.data(), read.region.data(), read.rowPitch, read.slicePitch,
                  written.rowPitch, written.slicePitch);
  } catch (const Error& error) {
    if (error.code() != CL_MEM_COPY_OVERLAP) throw;
  }
  // PoCL 5 sees an overlap in boxes that lie side by side, and we have checked that there is none.
  submitInParts(submit, read.region[1] * read.region[2], [&](const Submission& part, uint64_t row) {
    part(part.driver.clEnqueueCopyBuffer, from, to, read.rowStart(row), written.rowStart(row),
         read.region[0]);
  });
}

// Its buffers count towards how far the script may run ahead.
Ref<Command> makeWidenedCopy(cl_command_type type, const ImageBox& box, Submit submit) {
  Ref<Command> command = makeCommand(type, std::move(submit));
  command->weight = volumeOf(box.bytes);
  return command;
}

}  // namespace

Enqueued copyBuffer(Queue& queue, MemoryObject& source, MemoryObject& target, Size sourceOffset,
                    Size targetOffset, Size size, const WaitList& after, Event* event) {
  requireBothUsable(queue, source.asBuffer(), target.asBuffer());
  const size_t inSource = placeRange("srcBuffer", source.asBuffer(), sourceOffset, size);
  const size_t inTarget = placeRange("dstBuffer", target.asBuffer(), targetOffset, size);
  if (size == 0) return queue.enqueue(makeEmptyCommand(CL_COMMAND_COPY_BUFFER), after, event);
  const Handle<cl_mem> from = source.asBuffer().rootHandle();
  const Handle<cl_mem> to = target.asBuffer().rootHandle();
  if (from == to && inSource < inTarget + size && inTarget < inSource + size) refuseOverlap();

  const auto copy = [=](const Submission& submit) {
    submit(submit.driver.clEnqueueCopyBuffer, from.get(), to.get(), inSource, inTarget, size);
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
                     sourceRowPitch, sourceSlicePitch)
          .movedBy(source.offset());
  const Layout inTarget =
      Layout::within("dstBuffer", target.size(), originOf("dstOrigin", targetOrigin, rank), box,
                     targetRowPitch, targetSlicePitch)
          .movedBy(target.offset());
  const Handle<cl_mem> from = source.asBuffer().rootHandle();
  const Handle<cl_mem> to = target.asBuffer().rootHandle();
  if (from == to && layoutsOverlap(inSource, inTarget)) refuseOverlap();
  if (from == to &&
      (inSource.rowPitch != inTarget.rowPitch || inSource.slicePitch != inTarget.slicePitch)) {
    fail(CL_INVALID_VALUE, "within one buffer and its sub-buffers, the source and the destination ",
         "need equal pitches");
  }

  const bool whole = inSource.hasWholeSlicesIn(source.offset() + source.size()) &&
                     inTarget.hasWholeSlicesIn(target.offset() + target.size());
  const Submit copy = submitRectangle(
      inSource, inTarget, whole,
      [from, to](const Submission& submit, const Layout& read, const Layout& written) {
        copyBox(submit, from.get(), read, to.get(), written);
      });
  return queue.enqueue(makeCommand(CL_COMMAND_COPY_BUFFER_RECT, copy), after, event);
}

Enqueued copyImage(Queue& queue, MemoryObject& source, MemoryObject& target,
                   const Coordinates& sourceOrigin, const Coordinates& targetOrigin,
                   const Coordinates& region, const WaitList& after, Event* event) {
  requireBothUsable(queue, source.asImage(), target.asImage());
  if (!sameFormat(source.asImage().format(), target.asImage().format())) {
    fail(CL_IMAGE_FORMAT_MISMATCH, "srcImage and dstImage have different formats");
  }
  if (source.asImage().widened() != target.asImage().widened()) {
    fail(CL_IMAGE_FORMAT_MISMATCH, "the device has this format for only one of the two images");
  }
  // The Khronos suite wants an overlap named before a region that is out of bounds.
  const Rank rank = imageRank(queue.strict());
  if (&source == &target &&
      boxesOverlap(originOf("srcOrigin", sourceOrigin, rank),
                   originOf("dstOrigin", targetOrigin, rank), regionOf("region", region, rank))) {
    refuseOverlap();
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
  const size_t start =
      placeRange("dstBuffer", target.asBuffer(), offset, static_cast<Size>(volumeOf(box.bytes)));
  if (source.asImage().widened()) {
    const Submit narrowing = readWidened(
        source.asImage(), box,
        [=, to = target.asBuffer().rootHandle()](const Submission& submit, cl_mem narrow) {
          submit(submit.driver.clEnqueueCopyBuffer, narrow, to.get(), 0, start,
                 volumeOf(box.bytes));
        });
    return queue.enqueue(makeWidenedCopy(CL_COMMAND_COPY_IMAGE_TO_BUFFER, box, narrowing), after,
                         event);
  }

  const auto copy = [=, from = source.handle(),
                     to = target.asBuffer().rootHandle()](const Submission& submit) {
    submit(submit.driver.clEnqueueCopyImageToBuffer, from.get(), to.get(), box.origin.data(),
           box.region.data(), start);
  };
  return queue.enqueue(makeCommand(CL_COMMAND_COPY_IMAGE_TO_BUFFER, copy), after, event);
}

Enqueued copyBufferToImage(Queue& queue, MemoryObject& source, MemoryObject& target, Size offset,
                           const Coordinates& origin, const Coordinates& region,
                           const WaitList& after, Event* event) {
  requireBothUsable(queue, source.asBuffer(), target.asImage());
  const ImageBox box = target.asImage().box("dstOrigin", origin, region);
  const size_t start =
      placeRange("srcBuffer", source.asBuffer(), offset, static_cast<Size>(volumeOf(box.bytes)));
  if (target.asImage().widened()) {
    const Submit widening = writeWidened(
        target.asImage(), box,
        [=, from = source.asBuffer().rootHandle()](const Submission& submit, cl_mem narrow) {
          submit(submit.driver.clEnqueueCopyBuffer, from.get(), narrow, start, 0,
                 volumeOf(box.bytes));
        });
    return queue.enqueue(makeWidenedCopy(CL_COMMAND_COPY_BUFFER_TO_IMAGE, box, widening), after,
                         event);
  }

  const auto copy = [=, from = source.asBuffer().rootHandle(),
                     to = target.handle()](const Submission& submit) {
    submit(submit.driver.clEnqueueCopyBufferToImage, from.get(), to.get(), start, box.origin.data(),
           box.region.data());
  };
  return queue.enqueue(makeCommand(CL_COMMAND_COPY_BUFFER_TO_IMAGE, copy), after, event);
}

}  // namespace webcl::compute
