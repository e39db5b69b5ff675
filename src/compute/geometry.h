#pragma once

// Ranges and boxes, checked so that no sum or product can overflow.

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace webcl::compute {

// A size or offset as the script gave it. It may be negative or absurd.
using Size = int64_t;

// A short list of sizes as the script gave it. Only the first three are kept.
struct Coordinates {
  std::array<Size, 3> values{};
  size_t length = 0;
};

using Triple = std::array<size_t, 3>;

std::string toText(const Triple& triple, size_t count = 3);

// These stop at UINT64_MAX, which no range check passes.
uint64_t saturatingAdd(uint64_t left, uint64_t right);
uint64_t saturatingMultiply(uint64_t left, uint64_t right);
uint64_t volumeOf(const Triple& extent);

// The functions below throw INVALID_VALUE, with `name` or `owner` in the message.

void requireRange(std::string_view owner, uint64_t ownerSize, Size offset, Size size);

// From `least` to `most` elements; a missing third one is 0 in an origin, and 1 in a region.
struct Rank {
  size_t least;
  size_t most;
};
constexpr Rank rectRank(bool strict) {
  return {strict ? 3U : 2U, 3};
}
constexpr Rank imageRank(bool strict) {
  return {2, strict ? 2U : 3U};
}
Triple originOf(std::string_view name, const Coordinates& origin, Rank rank);
Triple regionOf(std::string_view name, const Coordinates& region, Rank rank);

void requireInside(std::string_view owner, const Triple& extent, const Triple& origin,
                   const Triple& region);
bool boxesOverlap(const Triple& leftOrigin, const Triple& rightOrigin, const Triple& region);

// A box of bytes within linear memory.
struct Layout {
  Triple origin;
  Triple region;
  size_t rowPitch;
  size_t slicePitch;

  // A pitch of 0 means that there are no gaps. The box must fit in `ownerSize` bytes.
  static Layout within(std::string_view owner, uint64_t ownerSize, const Triple& origin,
                       const Triple& region, Size rowPitch, Size slicePitch);

  // The same box in memory that begins this much earlier.
  Layout movedBy(uint64_t offset) const;
  // NVIDIA's driver can refuse a box unless the whole of its last slice, gaps and all, is in
  // bounds.
  bool hasWholeSlicesIn(uint64_t ownerSize) const;
  // The box as up to three that no driver refuses: its last row, the rest of its last slice, and
  // its other slices.
  std::vector<Layout> pieces() const;
  uint64_t start() const;
  // Rows are numbered on through the slices, so their starts ascend.
  uint64_t rowStart(uint64_t row) const;
  uint64_t end() const;
};

// Whether two boxes of the same region share a byte.
bool layoutsOverlap(const Layout& left, const Layout& right);

}  // namespace webcl::compute
