#include <stdexcept>
#include <string_view>

#include "base/companions.h"
#include "bitmap.h"
#include "codecs.h"
#include "paths.h"
#include "pixels.h"
#include "render.h"
#include "text.h"

namespace webcl::graphics {
namespace {

PixelView encodable(const PixelView& picture) {
  requirePicture(picture.width, picture.height, picture.rgba.size());
  if (picture.width == 0 || picture.height == 0) {
    throw std::runtime_error("the picture has no pixels");
  }
  return picture;
}

class Plugin final : public CanvasPlugin {
 public:
  std::shared_ptr<Bitmap> createBitmap(int width, int height, bool opaque,
                                       base::ByteView memory) const override {
    return std::make_shared<CairoBitmap>(width, height, opaque, std::move(memory));
  }

  bool isOperation(const std::string& name) const override { return graphics::isOperation(name); }

  bool fillContains(PathView path, FillRule rule, double x, double y) const override {
    const Cairo cairo = scratchCairo();
    setFillPath(cairo.get(), path, rule, {-x, -y});
    return cairo_in_fill(cairo.get(), 0, 0);
  }

  bool strokeContains(PathView path, const Style& style, double x, double y) const override {
    const Cairo cairo = scratchCairo();
    return setStrokePath(cairo.get(), path, style, {-x, -y}) && cairo_in_stroke(cairo.get(), 0, 0);
  }

  TextShape shapeText(const std::string& text, const Font& font, bool rightToLeft,
                      bool withOutline) const override {
    return graphics::shapeText(text, font, rightToLeft, withOutline);
  }

  // As in browsers, the contents tell the format, and the name does not.
  Pixels decode(FileView file) const override {
    const std::string_view start(reinterpret_cast<const char*>(file.data()), file.size());
    if (start.starts_with("\x89PNG")) return decodePng(file);
    if (start.starts_with("\xff\xd8\xff")) return decodeJpeg(file);
    if (start.starts_with("GIF8")) return decodeGif(file);
    throw std::runtime_error("it is not a PNG, a JPEG or a GIF");
  }

  std::vector<std::byte> encodePng(const PixelView& picture) const override {
    return graphics::encodePng(encodable(picture));
  }

  std::vector<std::byte> encodeJpeg(const PixelView& picture, int quality) const override {
    return graphics::encodeJpeg(encodable(picture), quality);
  }
};

}  // namespace
}  // namespace webcl::graphics

WEBCL_PLUGIN(webcl::graphics::CanvasPlugin, webcl::graphics::Plugin)
