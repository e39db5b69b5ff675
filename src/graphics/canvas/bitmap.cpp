#include "bitmap.h"

#include <algorithm>
#include <cstring>

#include "pixels.h"
#include "render.h"

namespace webcl::graphics {
namespace {

// From `begin` to before `end`, along one axis.
struct Stretch {
  int64_t begin;
  int64_t end;

  Stretch within(int64_t low, int64_t high) const {
    return {std::max(begin, low), std::min(end, high)};
  }
  int64_t length() const { return std::max<int64_t>(end - begin, 0); }
};

Stretch columnsOf(const Area& area) {
  return {area.x, int64_t{area.x} + area.width};
}

Stretch rowsOf(const Area& area) {
  return {area.y, int64_t{area.y} + area.height};
}

}  // namespace

CairoBitmap::CairoBitmap(int width, int height, bool opaque, base::ByteView memory)
    : width_(width), height_(height), opaque_(opaque), memory_(std::move(memory)) {
  requirePicture(width, height, memory_.size);
}

void CairoBitmap::read(const Area& area, std::span<std::byte> rgba) const {
  const Stretch columns = columnsOf(area).within(0, width_);
  const Stretch rows = rowsOf(area).within(0, height_);
  const size_t count = columns.length();
  if (count == 0 || rows.length() == 0) return;
  if (rgba.size() / kPixelSize / area.width < static_cast<size_t>(area.height)) {
    throw std::runtime_error("the array is too short for the area");
  }
  for (int64_t row = rows.begin; row < rows.end; ++row) {
    const std::byte* from = memory_.data + (row * width_ + columns.begin) * kPixelSize;
    std::byte* to = &rgba[((row - area.y) * area.width + columns.begin - area.x) * kPixelSize];
    if (form_ == Form::Premultiplied) {
      unpremultiply(from, to, count, opaque_);
    } else {
      std::memmove(to, from, count * kPixelSize);
      if (opaque_) makeOpaque(to, count);
    }
  }
}

void CairoBitmap::write(const PixelView& picture, const Area& part, int x, int y) {
  const Stretch columns =
      columnsOf(part).within(0, picture.width).within(-int64_t{x}, int64_t{width_} - x);
  const Stretch rows =
      rowsOf(part).within(0, picture.height).within(-int64_t{y}, int64_t{height_} - y);
  if (columns.length() == 0 || rows.length() == 0) return;
  if (picture.rgba.size() / kPixelSize / picture.width < static_cast<size_t>(picture.height)) {
    throw std::runtime_error("the array is too short for the picture");
  }
  if (form_ == Form::Blank || (columns.length() == width_ && rows.length() == height_)) {
    form_ = Form::Straight;
  }
  const bool gapless = columns.length() == width_ && width_ == picture.width;
  const int64_t rowsAtOnce = gapless ? rows.length() : 1;
  const size_t count = columns.length() * rowsAtOnce;
  for (int64_t row = rows.begin; row < rows.end; row += rowsAtOnce) {
    const std::byte* from = &picture.rgba[(row * picture.width + columns.begin) * kPixelSize];
    std::byte* to = memory_.data + ((row + y) * width_ + columns.begin + x) * kPixelSize;
    if (form_ == Form::Straight) {
      std::memmove(to, from, count * kPixelSize);
    } else {
      premultiply(from, to, count, opaque_);
    }
  }
}

void CairoBitmap::expose() {
  if (form_ == Form::Premultiplied)
    unpremultiply(memory_.data, memory_.data, pixelCount(), opaque_);
  form_ = Form::Straight;
}

CairoSurface CairoBitmap::surface() {
  if (form_ == Form::Straight) premultiply(memory_.data, memory_.data, pixelCount(), opaque_);
  form_ = Form::Premultiplied;
  return CairoSurface(cairo_image_surface_create_for_data(
      reinterpret_cast<unsigned char*>(memory_.data),
      opaque_ ? CAIRO_FORMAT_RGB24 : CAIRO_FORMAT_ARGB32, width_, height_, width_ * kPixelSize));
}

std::shared_ptr<Bitmap> CairoBitmap::copy() const {
  auto twin = std::make_shared<CairoBitmap>(*this);
  twin->memory_ = base::allocateZeroed(memory_.size);
  std::copy_n(memory_.data, memory_.size, twin->memory_.data);
  return twin;
}

void CairoBitmap::fill(PathView path, FillRule rule, const Paint& paint, const Style& style) {
  const auto* pattern = std::get_if<std::shared_ptr<const Pattern>>(&paint);
  if (pattern != nullptr && (*pattern)->bitmap.get() == this) {
    const Pattern snapshot{copy(), (*pattern)->tiling, (*pattern)->transform};
    return fill(path, rule, std::make_shared<const Pattern>(snapshot), style);
  }
  render(surface().get(), {path, rule, paint, style});
}

void CairoBitmap::stroke(PathView path, const Style& style) {
  render(surface().get(), {path, std::nullopt, style.stroke, style});
}

void CairoBitmap::clear(PathView path, const Style& style) {
  erase(surface().get(), path, style);
}

}  // namespace webcl::graphics
