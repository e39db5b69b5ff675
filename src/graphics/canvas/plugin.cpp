#include <png.h>

#include <stdexcept>

#include "base/companions.h"
#include "graphics/canvas_plugin.h"

namespace webcl::graphics {
namespace {

class Plugin final : public CanvasPlugin {
 public:
  std::vector<std::byte> encodePng(const PixelView& picture) const override {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = picture.width;
    image.height = picture.height;
    image.format = PNG_FORMAT_RGBA;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::vector<std::byte> file(size);
    if (!png_image_write_to_memory(&image, file.data(), &size, 0, picture.rgba.data(), 0, nullptr)) {
      throw std::runtime_error(image.message);
    }
    file.resize(size);
    return file;
  }
};

}  // namespace
}  // namespace webcl::graphics

WEBCL_PLUGIN(webcl::graphics::CanvasPlugin, webcl::graphics::Plugin)
