#include <algorithm>
#include <cstring>

#include "codecs.h"
#include "pixels.h"

namespace webcl::graphics {
namespace {

constexpr std::array<uint8_t, 6> kExif{'E', 'x', 'i', 'f', 0, 0};
constexpr uint32_t kOrientationTag = 0x0112;

// From 1 to 8, as TIFF numbers them; anything else means upright.
uint32_t orientationIn(std::span<const uint8_t> marker) {
  if (marker.size() <= kExif.size() || !std::ranges::equal(marker.first(kExif.size()), kExif)) {
    return 0;
  }
  const std::span<const uint8_t> tiff = marker.subspan(kExif.size());
  const auto number = [&](size_t at, size_t size) {
    uint32_t value = 0;
    for (size_t index = 0; index < size && at + size <= tiff.size(); ++index) {
      value = value << 8 | tiff[at + (tiff[0] == 'M' ? index : size - 1 - index)];
    }
    return value;
  };
  const size_t directory = number(4, 4);
  for (size_t entry = 0; entry < number(directory, 2); ++entry) {
    const size_t at = directory + 2 + 12 * entry;
    if (number(at, 2) == kOrientationTag) return number(at + 8, 2);
  }
  return 0;
}

}  // namespace

Pixels orient(Pixels stored, std::span<const uint8_t> marker) {
  const uint32_t orientation = orientationIn(marker);
  if (orientation < 2 || orientation > 8) return stored;
  const bool transposed = orientation >= 5;
  const bool mirrored = orientation % 4 >= 2;
  const bool flipped = orientation % 4 == 3 || orientation % 4 == 0;
  Pixels upright = transposed ? allocatePixels(stored.height, stored.width)
                              : allocatePixels(stored.width, stored.height);
  for (int row = 0; row < upright.height; ++row) {
    for (int column = 0; column < upright.width; ++column) {
      size_t x = mirrored ? upright.width - 1 - column : column;
      size_t y = flipped ? upright.height - 1 - row : row;
      if (transposed) std::swap(x, y);
      std::memcpy(upright.rgba.data + kPixelSize * (row * upright.width + column),
                  stored.rgba.data + kPixelSize * (y * stored.width + x), kPixelSize);
    }
  }
  return upright;
}

}  // namespace webcl::graphics
