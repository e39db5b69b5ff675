#pragma once

// The plug-in "canvas": Canvas 2D and the picture formats. Failures throw std::runtime_error.

#include <cstddef>

#include "base/byte_view.h"
#include "graphics/drawing.h"

namespace webcl::graphics {

// js/canvas/limits.ts has the same numbers.
inline constexpr int64_t kMaxPictureSide = 32767;
inline constexpr int64_t kMaxPicturePixels = int64_t{1} << 28;

// Rows of RGBA bytes from the top down, with no padding. The alpha is not premultiplied.
struct PixelView {
  int width = 0;
  int height = 0;
  std::span<const std::byte> rgba;
};

// The same, with memory of its own.
struct Pixels {
  int width = 0;
  int height = 0;
  base::ByteView rgba;
};

// It may lie partly or wholly outside a picture.
struct Area {
  int x;
  int y;
  int width;
  int height;
};

// The pixels of a canvas. One thread at a time may use it.
class Bitmap {
 public:
  virtual ~Bitmap() = default;

  // `rgba` has the area's size. What lies outside the bitmap is left as it was.
  virtual void read(const Area& area, std::span<std::byte> rgba) const = 0;
  // Copies a part of the picture, whose top left corner is to lie at x, y.
  virtual void write(const PixelView& picture, const Area& part, int x, int y) = 0;
  // Until the next drawing call, the bitmap's memory is plain RGBA that others may write to.
  virtual void expose() = 0;

  virtual void fill(PathView path, FillRule rule, const Paint& paint, const Style& style) = 0;
  virtual void stroke(PathView path, const Style& style) = 0;
  virtual void clear(PathView path, const Style& style) = 0;
};

// Any thread may call these.
class CanvasPlugin {
 public:
  // `memory` is all zero, and has four bytes for each pixel. An opaque bitmap starts black.
  virtual std::shared_ptr<Bitmap> createBitmap(int width, int height, bool opaque,
                                               base::ByteView memory) const = 0;

  // Whether it is a value of globalCompositeOperation.
  virtual bool isOperation(const std::string& name) const = 0;
  virtual bool fillContains(PathView path, FillRule rule, double x, double y) const = 0;
  virtual bool strokeContains(PathView path, const Style& style, double x, double y) const = 0;
  // Of one line of UTF-8.
  virtual TextShape shapeText(const std::string& text, const Font& font, bool rightToLeft,
                              bool withOutline) const = 0;

  // A PNG, a JPEG, or the first frame of a GIF.
  virtual Pixels decode(std::span<const std::byte> file) const = 0;
  // The bytes of a whole file. A picture with no pixels is refused.
  virtual std::vector<std::byte> encodePng(const PixelView& picture) const = 0;
  // The quality is from 0 to 100. Black shows through what is transparent.
  virtual std::vector<std::byte> encodeJpeg(const PixelView& picture, int quality) const = 0;

 protected:
  ~CanvasPlugin() = default;
};

}  // namespace webcl::graphics
