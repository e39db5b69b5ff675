#include "graphics/recorder/patch.h"

#include <algorithm>

namespace webcl::graphics {
namespace {

constexpr size_t kMaxColours = 255;

// Passes part of each pixel's error on to its neighbours (Sierra's light filter), which hides the
// bands in a smooth picture. Passing on all of it would make noise that compresses badly.
class Dither {
 public:
  explicit Dither(int width) : current_(width + 2), next_(width + 2) {}

  uint8_t choose(Palette& palette, int x, Colour colour) {
    constexpr int kScale = 16;
    constexpr int kLargestError = 16;
    for (size_t at = 0; at < 3; ++at) {
      colour[at] = std::clamp(colour[at] + current_[x + 1][at] / kScale, 0, 255);
    }
    const uint8_t index = palette.nearest(colour);
    for (size_t at = 0; at < 3; ++at) {
      const int error =
          std::clamp(colour[at] - palette.colours()[index][at], -kLargestError, kLargestError);
      current_[x + 2][at] += 6 * error;
      next_[x][at] += 3 * error;
      next_[x + 1][at] += 3 * error;
    }
    return index;
  }

  void nextRow() {
    current_.swap(next_);
    std::fill(next_.begin(), next_.end(), std::array<int, 3>{});
  }

 private:
  std::vector<std::array<int, 3>> current_;
  std::vector<std::array<int, 3>> next_;
};

}  // namespace

OpaquePicture flatten(const PixelView& picture, int width, int height) {
  OpaquePicture flat{width, height, std::vector<Colour>(static_cast<size_t>(width) * height)};
  auto target = flat.pixels.begin();
  for (int y = 0; y < height; ++y) {
    const size_t row = static_cast<size_t>(y * picture.height / height) * picture.width;
    for (int x = 0; x < width; ++x, ++target) {
      const auto source = picture.rgba.subspan(4 * (row + x * picture.width / width), 4);
      const int alpha = std::to_integer<int>(source[3]);
      for (size_t at = 0; at < 3; ++at) {
        (*target)[at] = 255 - ((255 - std::to_integer<int>(source[at])) * alpha + 127) / 255;
      }
    }
  }
  return flat;
}

Patch patchBetween(const OpaquePicture& before, const OpaquePicture& after) {
  const auto changedAt = [&](int x, int y) -> const Colour* {
    const size_t index = static_cast<size_t>(y) * after.width + x;
    const bool same = !before.pixels.empty() && before.pixels[index] == after.pixels[index];
    return same ? nullptr : &after.pixels[index];
  };
  std::vector<Colour> changed;
  int left = after.width;
  int top = after.height;
  int right = 0;
  int bottom = 0;
  for (int y = 0; y < after.height; ++y) {
    for (int x = 0; x < after.width; ++x) {
      const Colour* colour = changedAt(x, y);
      if (colour == nullptr) continue;
      changed.push_back(*colour);
      left = std::min(left, x);
      top = std::min(top, y);
      right = std::max(right, x + 1);
      bottom = y + 1;
    }
  }
  if (changed.empty()) return {0, 0, 1, 1, {}, {0}};

  Palette palette(changed, kMaxColours);
  Patch patch{left, top, right - left, bottom - top, palette.colours(), {}};
  patch.indices.reserve(static_cast<size_t>(patch.width) * patch.height);
  Dither dither(after.width);
  for (int y = top; y < bottom; ++y, dither.nextRow()) {
    for (int x = left; x < right; ++x) {
      const Colour* colour = changedAt(x, y);
      patch.indices.push_back(colour == nullptr   ? patch.unchanged()
                              : palette.isExact() ? palette.nearest(*colour)
                                                  : dither.choose(palette, x, *colour));
    }
  }
  return patch;
}

}  // namespace webcl::graphics
