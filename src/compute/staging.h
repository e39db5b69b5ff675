#pragma once

#include "compute/completions.h"
#include "compute/parallel_copy.h"

namespace webcl::compute {

// Moves a script's bytes to and from a discrete GPU through pinned memory, in chunks, so that the
// bus and the processors work at the same time. The driver does the same with a single thread.
// It belongs to an in-order queue, which must be idle.
class Staging {
 public:
  static constexpr size_t kSmallestTransfer = 512 << 10;

  // Enqueues the transfer of `size` bytes, from `offset` of the whole, to or from `pinned`.
  using MovePart =
      std::function<void(const Submission&, size_t offset, size_t size, std::byte* pinned)>;

  struct Job {
    std::byte* host;
    size_t size;
    // Each part is a multiple of this, such as the row of an image.
    size_t granule;
    MovePart movePart;
  };

  Staging(Driver& driver, Completions& completions, cl_context context,
          Handle<cl_command_queue> queue)
      : driver_(driver), completions_(completions), context_(context), queue_(std::move(queue)) {}
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;
  ~Staging() { unpin(); }

  // Pinning takes as long as several transfers, so this says no until they have been made.
  bool accepts(size_t size, size_t granule);
  // These return when the transfer is complete.
  void write(const Job& job, ParallelCopy& copier);
  void read(const Job& job, ParallelCopy& copier);

 private:
  static constexpr size_t kSlots = 4;
  using Events = std::array<Handle<cl_event>, kSlots>;

  void pin(size_t slotSize);
  void unpin() noexcept;
  size_t chunkOf(const Job& job) const;
  std::byte* slot(size_t index) const { return pinned_ + index % kSlots * slotSize_; }
  void startPart(const Job& job, size_t index);
  void awaitSlot(size_t index);

  Driver& driver_;
  Completions& completions_;
  cl_context context_;  // which the queue keeps alive
  Handle<cl_command_queue> queue_;
  Handle<cl_mem> buffer_;
  std::byte* pinned_ = nullptr;
  size_t slotSize_ = 0;
  // They outlast a transfer that was interrupted.
  Events slotsInUse_;
  uint64_t bytesSincePinning_ = 0;
};

}  // namespace webcl::compute
