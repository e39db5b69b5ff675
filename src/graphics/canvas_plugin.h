#pragma once

// The plug-in "canvas": Canvas 2D and the picture formats.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace webcl::graphics {

// Rows of RGBA bytes from the top down, with no padding. The alpha is not premultiplied.
struct PixelView {
  int width = 0;
  int height = 0;
  std::span<const std::byte> rgba;
};

// Failures throw std::runtime_error. Any thread may call these.
class CanvasPlugin {
 public:
  // The bytes of a whole file. A picture with no pixels is refused.
  virtual std::vector<std::byte> encodePng(const PixelView& picture) const = 0;

 protected:
  ~CanvasPlugin() = default;
};

}  // namespace webcl::graphics
