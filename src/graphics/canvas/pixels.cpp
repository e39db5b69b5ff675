#include "pixels.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <stdexcept>

#include "base/text.h"

namespace webcl::graphics {
namespace {

static_assert(std::endian::native == std::endian::little);
constexpr uint32_t kAlpha = 0xff000000;
constexpr uint32_t kRedAndBlue = 0x00ff00ff;

uint32_t load(const std::byte* pixels, size_t index) {
  uint32_t pixel = 0;
  std::memcpy(&pixel, pixels + index * kPixelSize, kPixelSize);
  return pixel;
}

uint32_t swapRedAndBlue(uint32_t pixel) {
  return (pixel & ~kRedAndBlue) | std::rotl(pixel & kRedAndBlue, 16);
}

// Two channels at once, each times alpha / 255 and rounded.
uint32_t scalePair(uint32_t pair, uint32_t alpha) {
  const uint32_t product = (pair & kRedAndBlue) * alpha + 0x00800080;
  return ((product + ((product >> 8) & kRedAndBlue)) >> 8) & kRedAndBlue;
}

uint32_t multiplied(uint32_t pixel) {
  const uint32_t alpha = pixel >> 24;
  return scalePair(pixel, alpha) | scalePair((pixel | kAlpha) >> 8, alpha) << 8;
}

uint32_t divided(uint32_t pixel) {
  const uint32_t alpha = pixel >> 24;
  if (alpha == 255) return pixel;
  if (alpha == 0) return 0;
  uint32_t result = pixel & kAlpha;
  for (const int shift : {0, 8, 16}) {
    result |= std::min<uint32_t>((((pixel >> shift) & 255) * 255 + alpha / 2) / alpha, 255)
              << shift;
  }
  return result;
}

// Most stretches of most pictures are opaque, and need only their channels swapped.
template <uint32_t (*kScale)(uint32_t)>
void convert(const std::byte* from, std::byte* to, size_t count, bool opaque) {
  std::array<uint32_t, 256> block;
  for (size_t done = 0; done < count; done += block.size()) {
    const size_t length = std::min(block.size(), count - done);
    uint32_t common = kAlpha;
    for (size_t index = 0; index < length; ++index) {
      block[index] = swapRedAndBlue(load(from, done + index)) | (opaque ? kAlpha : 0);
      common &= block[index];
    }
    if (common != kAlpha) {
      for (size_t index = 0; index < length; ++index) block[index] = kScale(block[index]);
    }
    std::memcpy(to + done * kPixelSize, block.data(), length * kPixelSize);
  }
}

}  // namespace

void premultiply(const std::byte* from, std::byte* to, size_t count, bool opaque) {
  convert<multiplied>(from, to, count, opaque);
}

void unpremultiply(const std::byte* from, std::byte* to, size_t count, bool opaque) {
  convert<divided>(from, to, count, opaque);
}

void makeOpaque(std::byte* rgba, size_t count) {
  for (size_t index = 0; index < count; ++index) rgba[index * kPixelSize + 3] = std::byte{255};
}

void requirePicture(int64_t width, int64_t height, size_t bytes) {
  if (std::min(width, height) < 0 || std::max(width, height) > kMaxPictureSide ||
      width * height > kMaxPicturePixels) {
    throw std::runtime_error(base::concat("the picture is ", width, " x ", height,
                                          "; the limits are ", kMaxPictureSide, " a side and ",
                                          kMaxPicturePixels, " pixels"));
  }
  if (bytes < width * height * kPixelSize) {
    throw std::runtime_error(base::concat(bytes, " bytes are too few for ", width, " x ", height));
  }
}

Pixels allocatePixels(int64_t width, int64_t height) {
  requirePicture(width, height, SIZE_MAX);
  if (width == 0 || height == 0) throw std::runtime_error("the picture has no pixels");
  return {static_cast<int>(width), static_cast<int>(height),
          base::allocateZeroed(width * height * kPixelSize)};
}

}  // namespace webcl::graphics
