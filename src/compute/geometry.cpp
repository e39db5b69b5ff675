#include "compute/geometry.h"

#include <span>

#include "compute/error.h"

namespace webcl::compute {
namespace {

Triple tripleOf(std::string_view name, const Coordinates& given, Rank rank, Size least) {
  if (given.length < rank.least || given.length > rank.most) {
    fail(CL_INVALID_VALUE, name, " must have ", rank.most, " elements, not ", given.length);
  }
  Triple triple{};
  for (size_t axis = 0; axis < triple.size(); ++axis) {
    const Size value = axis < given.length ? given.values[axis] : least;
    if (value < least) {
      fail(CL_INVALID_VALUE, name, "[", axis, "] must be at least ", least, ", not ", value);
    }
    triple[axis] = value;
  }
  return triple;
}

uint64_t offsetOf(const Layout& layout, uint64_t x, uint64_t y, uint64_t z) {
  return saturatingAdd(x, saturatingAdd(saturatingMultiply(y, layout.rowPitch),
                                        saturatingMultiply(z, layout.slicePitch)));
}

}  // namespace

std::string toText(const Triple& triple, size_t count) {
  return "[" + base::join(std::span(triple).first(count), ", ") + "]";
}

uint64_t saturatingAdd(uint64_t left, uint64_t right) {
  uint64_t sum = 0;
  return __builtin_add_overflow(left, right, &sum) ? UINT64_MAX : sum;
}

uint64_t saturatingMultiply(uint64_t left, uint64_t right) {
  uint64_t product = 0;
  return __builtin_mul_overflow(left, right, &product) ? UINT64_MAX : product;
}

uint64_t volumeOf(const Triple& extent) {
  return saturatingMultiply(extent[0], saturatingMultiply(extent[1], extent[2]));
}

void requireRange(std::string_view owner, uint64_t ownerSize, Size offset, Size size) {
  if (offset < 0 || size < 0 || saturatingAdd(offset, size) > ownerSize) {
    fail(CL_INVALID_VALUE, size, " bytes from offset ", offset, " do not lie within ", owner,
         ", which holds ", ownerSize);
  }
}

Triple originOf(std::string_view name, const Coordinates& origin, Rank rank) {
  return tripleOf(name, origin, rank, 0);
}

Triple regionOf(std::string_view name, const Coordinates& region, Rank rank) {
  return tripleOf(name, region, rank, 1);
}

void requireInside(std::string_view owner, const Triple& extent, const Triple& origin,
                   const Triple& region) {
  for (size_t axis = 0; axis < extent.size(); ++axis) {
    if (saturatingAdd(origin[axis], region[axis]) <= extent[axis]) continue;
    const size_t shown = axis == 2 || extent[2] > 1 ? 3 : 2;
    fail(CL_INVALID_VALUE, "the region ", toText(region, shown), " at ", toText(origin, shown),
         " does not lie within ", owner, ", which measures ", toText(extent, shown));
  }
}

bool boxesOverlap(const Triple& leftOrigin, const Triple& rightOrigin, const Triple& region) {
  for (size_t axis = 0; axis < region.size(); ++axis) {
    if (leftOrigin[axis] >= rightOrigin[axis] + region[axis] ||
        rightOrigin[axis] >= leftOrigin[axis] + region[axis]) {
      return false;
    }
  }
  return true;
}

Layout Layout::within(std::string_view owner, uint64_t ownerSize, const Triple& origin,
                      const Triple& region, Size rowPitch, Size slicePitch) {
  if (rowPitch < 0 || (rowPitch > 0 && static_cast<size_t>(rowPitch) < region[0])) {
    fail(CL_INVALID_VALUE, "the row pitch of ", owner, " is ", rowPitch, ", but a row takes ",
         region[0], " bytes");
  }
  const size_t rowStep = rowPitch == 0 ? region[0] : rowPitch;
  const size_t sliceSize = saturatingMultiply(rowStep, region[1]);
  if (slicePitch < 0 || (slicePitch > 0 && static_cast<size_t>(slicePitch) < sliceSize)) {
    fail(CL_INVALID_VALUE, "the slice pitch of ", owner, " is ", slicePitch, ", but a slice takes ",
         sliceSize, " bytes");
  }
  if (slicePitch % rowStep != 0) {
    fail(CL_INVALID_VALUE, "the slice pitch of ", owner, ", ", slicePitch,
         ", is not a multiple of the row pitch, ", rowStep);
  }
  const Layout layout{origin, region, rowStep, slicePitch == 0 ? sliceSize : slicePitch};
  if (layout.end() > ownerSize) {
    fail(CL_INVALID_VALUE, "the region reaches to byte ", layout.end(), " of ", owner,
         ", which holds ", ownerSize);
  }
  return layout;
}

Layout Layout::movedBy(uint64_t offset) const {
  const uint64_t moved = start() + offset;
  return {{moved % rowPitch, moved % slicePitch / rowPitch, moved / slicePitch},
          region,
          rowPitch,
          slicePitch};
}

bool Layout::hasWholeSlicesIn(uint64_t ownerSize) const {
  return saturatingAdd(start(), saturatingMultiply(region[2], slicePitch)) <= ownerSize;
}

std::vector<Layout> Layout::pieces() const {
  const auto [width, rows, slices] = region;
  const uint64_t lastSlice = start() + (slices - 1) * slicePitch;
  const uint64_t lastRow = lastSlice + (rows - 1) * rowPitch;
  std::vector<Layout> all{
      {{start(), 0, 0}, {width, rows, slices - 1}, rowPitch, slicePitch},
      {{lastSlice, 0, 0}, {width, rows - 1, 1}, rowPitch, (rows - 1) * rowPitch},
      {{lastRow, 0, 0}, {width, 1, 1}, width, width},
  };
  std::erase_if(all, [](const Layout& piece) { return volumeOf(piece.region) == 0; });
  return all;
}

uint64_t Layout::start() const {
  return offsetOf(*this, origin[0], origin[1], origin[2]);
}

uint64_t Layout::rowStart(uint64_t row) const {
  return start() + offsetOf(*this, 0, row % region[1], row / region[1]);
}

uint64_t Layout::end() const {
  return saturatingAdd(start(), offsetOf(*this, region[0], region[1] - 1, region[2] - 1));
}

bool layoutsOverlap(const Layout& left, const Layout& right) {
  if (left.end() <= right.start() || right.end() <= left.start()) return false;
  const uint64_t width = left.region[0];
  const uint64_t rows = left.region[1] * left.region[2];
  for (uint64_t leftRow = 0, rightRow = 0; leftRow < rows && rightRow < rows;) {
    const uint64_t leftStart = left.rowStart(leftRow);
    const uint64_t rightStart = right.rowStart(rightRow);
    if (leftStart < rightStart + width && rightStart < leftStart + width) return true;
    ++(leftStart < rightStart ? leftRow : rightRow);
  }
  return false;
}

}  // namespace webcl::compute
