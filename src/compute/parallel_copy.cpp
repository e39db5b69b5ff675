#include "compute/parallel_copy.h"

#include <algorithm>
#include <cstring>
#include <utility>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace webcl::compute {
namespace {

constexpr size_t kSmallestPiece = 32 << 10;
constexpr size_t kLargestPiece = 256 << 10;
constexpr size_t kCacheLine = 64;
constexpr std::chrono::microseconds kAwake{300};

// A GPU fetches what lies in memory twice as fast as what lies in the caches of several cores.
void copyPastCache(std::byte* target, const std::byte* source, size_t size) {
  size_t done = 0;
#ifdef __SSE2__
  done = std::min(size, -reinterpret_cast<uintptr_t>(target) % kCacheLine);
  std::memcpy(target, source, done);
  for (; done + kCacheLine <= size; done += kCacheLine) {
    const auto* from = reinterpret_cast<const __m128i*>(source + done);
    auto* to = reinterpret_cast<__m128i*>(target + done);
#pragma GCC unroll 4
    for (size_t part = 0; part < kCacheLine / sizeof *to; ++part) {
      _mm_stream_si128(to + part, _mm_loadu_si128(from + part));
    }
  }
  _mm_sfence();
#endif
  std::memcpy(target + done, source + done, size - done);
}

}  // namespace

ParallelCopy::~ParallelCopy() {
  closing_ = true;
  doorbell_.ring();
  for (std::thread& helper : helpers_) helper.join();
}

void ParallelCopy::copy(std::byte* target, const std::byte* source, size_t size, Manner manner) {
  if (!std::exchange(started_, true)) startHelpers();
  target_ = target;
  source_ = source;
  size_ = size;
  pieceSize_ = std::clamp(size / (helpers_.size() + 1) / kCacheLine * kCacheLine, kSmallestPiece,
                          kLargestPiece);
  bypassesCache_ = manner.bypassesCache;
  threads_ = manner.threads;
  expectsMore_ = manner.expectsMore;
  const size_t pieces = (size + pieceSize_ - 1) / pieceSize_;
  unfinished_ = pieces;
  unclaimed_ = pieces;
  doorbell_.ring();
  copyPieces();
  while (unfinished_ > 0) std::this_thread::yield();
}

void ParallelCopy::startHelpers() try {
  const unsigned threads = std::min(usableCores(), kMostThreads);
  for (unsigned rank = 1; rank < threads; ++rank)
    helpers_.emplace_back([this, rank] { help(rank); });
} catch (const std::system_error&) {
  // The caller copies what no helper takes.
}

void ParallelCopy::help(unsigned rank) {
  while (!closing_) {
    doorbell_.await(expectsMore_ ? kAwake : decltype(kAwake)::zero(),
                    [this] { return unclaimed_ > 0 || closing_; });
    if (rank < threads_) copyPieces();
  }
}

void ParallelCopy::copyPieces() {
  for (size_t left = unclaimed_; left > 0;) {
    if (!unclaimed_.compare_exchange_weak(left, left - 1)) continue;
    const size_t pieces = (size_ + pieceSize_ - 1) / pieceSize_;
    const size_t start = (pieces - left) * pieceSize_;
    const size_t length = std::min(pieceSize_, size_ - start);
    if (bypassesCache_) {
      copyPastCache(target_ + start, source_ + start, length);
    } else {
      std::memcpy(target_ + start, source_ + start, length);
    }
    --unfinished_;
    left = unclaimed_;
  }
}

}  // namespace webcl::compute
