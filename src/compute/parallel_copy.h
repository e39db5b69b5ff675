#pragma once

#include <array>
#include <vector>

#include "compute/doorbell.h"

namespace webcl::compute {

// A memcpy that several threads share, since one cannot fill a memory bus. One caller at a time.
class ParallelCopy {
 public:
  struct Manner {
    // For a target that this processor will not read soon.
    bool bypassesCache = false;
    // Whether the helpers stay awake for a next copy, at the cost of their cores.
    bool expectsMore = false;
  };

  ParallelCopy() = default;
  ParallelCopy(const ParallelCopy&) = delete;
  ParallelCopy& operator=(const ParallelCopy&) = delete;
  ~ParallelCopy();

  void copy(std::byte* target, const std::byte* source, size_t size, Manner manner);
  // For a device whose kernels want the same cores: helpers stay awake only while one such copy
  // follows another closely, and until endRun().
  void copyInRun(std::byte* target, const std::byte* source, size_t size);
  void endRun();

 private:
  static constexpr unsigned kMostThreads = 8;

  // Each thread begins with the same part of every copy, which its cache may still hold.
  struct alignas(64) Share {
    std::atomic<size_t> unclaimed = 0;
  };

  void startHelpers();
  void help(unsigned rank);
  void copyPieces(unsigned rank);

  // These change only while no piece is left or being copied.
  std::byte* target_ = nullptr;
  const std::byte* source_ = nullptr;
  size_t size_ = 0;
  size_t pieceSize_ = 0;
  size_t piecesInShare_ = 0;
  bool bypassesCache_ = false;

  std::array<Share, kMostThreads> shares_;
  alignas(64) std::atomic<size_t> unfinished_ = 0;
  alignas(64) std::atomic<bool> expectsMore_ = false;
  std::atomic<bool> closing_ = false;
  Doorbell doorbell_;
  Doorbell::Clock::time_point runEnds_;
  bool started_ = false;
  std::vector<std::thread> helpers_;
};

}  // namespace webcl::compute
