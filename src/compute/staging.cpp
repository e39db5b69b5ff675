#include "compute/staging.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace webcl::compute {
namespace {

// Small chunks overlap better, and each costs the driver about ten microseconds.
size_t bestChunk(size_t size) {
  return std::clamp<size_t>(std::bit_floor(size / 4), 512 << 10, 4 << 20);
}

}  // namespace

bool Staging::accepts(size_t size, size_t granule) {
  constexpr uint64_t kTransfersPerPinning = 6;
  if (size < kSmallestTransfer) return false;
  const size_t wanted = bestChunk(size);
  bytesSincePinning_ += size;
  if (wanted > slotSize_ && bytesSincePinning_ >= kTransfersPerPinning * kSlots * wanted) {
    pin(wanted);
  }
  return granule <= std::min(slotSize_, wanted);
}

void Staging::pin(size_t slotSize) try {
  unpin();
  bytesSincePinning_ = 0;
  const size_t size = kSlots * slotSize;
  buffer_ = driver_.create(driver_.clCreateBuffer, context_,
                           CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, size, nullptr);
  pinned_ = static_cast<std::byte*>(driver_.clEnqueueMapBuffer.function(
      queue_.get(), buffer_.get(), CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, size, 0, nullptr,
      nullptr, nullptr));
  if (pinned_ != nullptr) slotSize_ = slotSize;
} catch (const Error&) {
  // Transfers go the driver's way.
}

void Staging::unpin() noexcept {
  if (pinned_ != nullptr) {
    driver_.clEnqueueUnmapMemObject.function(queue_.get(), buffer_.get(), pinned_, 0, nullptr,
                                             nullptr);
    driver_.clFlush.function(queue_.get());
  }
  buffer_ = nullptr;
  pinned_ = nullptr;
  slotSize_ = 0;
}

size_t Staging::chunkOf(const Job& job) const {
  return std::min(slotSize_, bestChunk(job.size)) / job.granule * job.granule;
}

void Staging::startPart(const Job& job, size_t index) {
  const size_t chunk = chunkOf(job);
  cl_event event = nullptr;
  job.movePart({driver_, queue_.get(), 0, nullptr, &event}, index * chunk,
               std::min(chunk, job.size - index * chunk), slot(index));
  slotsInUse_[index % kSlots] = driver_.adopt(event);
  driver_.clFlush(queue_.get());
}

void Staging::awaitSlot(size_t index) {
  Handle<cl_event>& event = slotsInUse_[index % kSlots];
  if (!event) return;
  cl_int status = CL_QUEUED;
  completions_.pollUntil([&] {
    status = driver_.clGetEventInfo.value<cl_int>(event.get(), CL_EVENT_COMMAND_EXECUTION_STATUS);
    return status <= CL_COMPLETE;
  });
  event = nullptr;
  if (status < 0) fail(status, "the transfer failed on the device with status ", status);
}

void Staging::write(const Job& job, ParallelCopy& copier) {
  const size_t chunk = chunkOf(job);
  size_t index = 0;
  for (size_t offset = 0; offset < job.size; offset += chunk, ++index) {
    awaitSlot(index);
    copier.copy(slot(index), job.host + offset, std::min(chunk, job.size - offset),
                {.bypassesCache = true, .expectsMore = true});
    startPart(job, index);
  }
  for (size_t later = 0; later < kSlots; ++later) awaitSlot(index + later);
}

void Staging::read(const Job& job, ParallelCopy& copier) {
  const size_t chunk = chunkOf(job);
  const size_t parts = (job.size + chunk - 1) / chunk;
  for (size_t index = 0, started = 0; index < parts; ++index) {
    for (; started < std::min(parts, index + kSlots); ++started) startPart(job, started);
    awaitSlot(index);
    // A GPU is slow to overwrite what cores have cached, and plain stores push the slots out.
    copier.copy(job.host + index * chunk, slot(index), std::min(chunk, job.size - index * chunk),
                {.expectsMore = true});
  }
}

}  // namespace webcl::compute
