#pragma once

#include "graphics/canvas_plugin.h"
#include "handles.h"

namespace webcl::graphics {

// The pixels stay in the form in which they came until a call needs the other. So a page that only
// puts image data pays one copy for a frame, and loses no precision.
class CairoBitmap final : public Bitmap {
 public:
  CairoBitmap(int width, int height, bool opaque, base::ByteView memory);

  void read(const Area& area, std::span<std::byte> rgba) const override;
  void write(const PixelView& picture, const Area& part, int x, int y) override;
  void expose() override;
  void fill(PathView path, FillRule rule, const Paint& paint, const Style& style) override;
  void stroke(PathView path, const Style& style) override;
  void clear(PathView path, const Style& style) override;

  // A new one each time, as an error would stay with a surface for good.
  CairoSurface surface();

 private:
  enum class Form : uint8_t { Blank, Straight, Premultiplied };

  size_t pixelCount() const { return static_cast<size_t>(width_) * height_; }
  std::shared_ptr<Bitmap> copy() const;

  int width_;
  int height_;
  bool opaque_;
  Form form_ = Form::Blank;
  base::ByteView memory_;
};

}  // namespace webcl::graphics
