#pragma once

#include <vector>

#include "compute/doorbell.h"

namespace webcl::compute {

// A memcpy that several threads share, since one cannot fill a memory bus. One caller at a time.
class ParallelCopy {
 public:
  static constexpr unsigned kMostThreads = 8;

  struct Manner {
    // For a target that this processor will not read soon.
    bool bypassesCache = false;
    // Whether the helpers stay awake for a next copy, at the cost of their cores.
    bool expectsMore = false;
    unsigned threads = kMostThreads;
  };

  ParallelCopy() = default;
  ParallelCopy(const ParallelCopy&) = delete;
  ParallelCopy& operator=(const ParallelCopy&) = delete;
  ~ParallelCopy();

  void copy(std::byte* target, const std::byte* source, size_t size, Manner manner);

 private:
  void startHelpers();
  void help(unsigned rank);
  void copyPieces();

  // These change only while no piece is left or being copied.
  std::byte* target_ = nullptr;
  const std::byte* source_ = nullptr;
  size_t size_ = 0;
  size_t pieceSize_ = 0;
  bool bypassesCache_ = false;

  std::atomic<size_t> unclaimed_ = 0;
  std::atomic<size_t> unfinished_ = 0;
  std::atomic<unsigned> threads_ = 0;
  std::atomic<bool> expectsMore_ = false;
  std::atomic<bool> closing_ = false;
  Doorbell doorbell_;
  bool started_ = false;
  std::vector<std::thread> helpers_;
};

}  // namespace webcl::compute
