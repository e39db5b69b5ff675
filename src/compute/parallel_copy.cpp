#include "compute/parallel_copy.h"

#include <algorithm>
#include <cstring>
#include <utility>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace webcl::compute {
namespace {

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
  if (size == 0) return;
  if (!std::exchange(started_, true)) startHelpers();
  target_ = target;
  source_ = source;
  size_ = size;
  const size_t threads = helpers_.size() + 1;
  const size_t share = (size + threads - 1) / threads;
  piecesInShare_ = (share + kLargestPiece - 1) / kLargestPiece;
  const size_t lines = (share + piecesInShare_ * kCacheLine - 1) / (piecesInShare_ * kCacheLine);
  pieceSize_ = lines * kCacheLine;
  bypassesCache_ = manner.bypassesCache;
  expectsMore_ = manner.expectsMore;
  unfinished_ = threads * piecesInShare_;
  for (size_t rank = threads; rank-- > 0;) shares_[rank].unclaimed = piecesInShare_;
  doorbell_.ring();
  copyPieces(0);
  while (unfinished_ > 0) std::this_thread::yield();
}

void ParallelCopy::copyInRun(std::byte* target, const std::byte* source, size_t size) {
  constexpr size_t kWorthSharing = 512 << 10;
  constexpr size_t kWorthWaking = 4 << 20;
  constexpr size_t kLargerThanCaches = 16 << 20;
  if (size < kWorthSharing) return void(std::memcpy(target, source, size));
  const bool inRun = Doorbell::Clock::now() < runEnds_;
  if (inRun || size >= kWorthWaking) {
    copy(target, source, size, {.bypassesCache = size >= kLargerThanCaches, .expectsMore = inRun});
  } else {
    std::memcpy(target, source, size);
  }
  runEnds_ = Doorbell::Clock::now() + kAwake;
}

void ParallelCopy::endRun() {
  runEnds_ = {};
  expectsMore_ = false;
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
    const bool staysAwake = expectsMore_;
    doorbell_.await(staysAwake ? kAwake : decltype(kAwake)::zero(), [&] {
      return shares_[rank].unclaimed > 0 || closing_ || staysAwake != expectsMore_;
    });
    if (shares_[rank].unclaimed > 0) copyPieces(rank);
  }
}

// Its own share, and then what the others have left of theirs.
void ParallelCopy::copyPieces(unsigned rank) {
  for (unsigned step = 0; step < kMostThreads; ++step) {
    const size_t owner = (rank + step) % kMostThreads;
    std::atomic<size_t>& unclaimed = shares_[owner].unclaimed;
    for (size_t left = unclaimed; left > 0;) {
      if (!unclaimed.compare_exchange_weak(left, left - 1)) continue;
      const size_t start = std::min(size_, ((owner + 1) * piecesInShare_ - left) * pieceSize_);
      const size_t length = std::min(pieceSize_, size_ - start);
      if (bypassesCache_) {
        copyPastCache(target_ + start, source_ + start, length);
      } else {
        std::memcpy(target_ + start, source_ + start, length);
      }
      --unfinished_;
      left = unclaimed;
    }
  }
}

}  // namespace webcl::compute
