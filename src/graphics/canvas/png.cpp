#include <png.h>

#include <cstring>
#include <stdexcept>

#include "codecs.h"
#include "pixels.h"

namespace webcl::graphics {
namespace {

class PngReader {
 public:
  explicit PngReader(FileView file)
      : rest_(file),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, onError, onWarning)),
        info_(png_create_info_struct(png_)) {}
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Pixels read() {
    if (info_ == nullptr) throw std::bad_alloc();
    if (setjmp(png_jmpbuf(png_)) != 0) throw std::runtime_error("a broken PNG: " + problem_);
    readRows();
    return pixels_;
  }

 private:
  // libpng jumps out of here, so no local that is alive in its calls may have a destructor.
  void readRows() {
    png_set_read_fn(png_, this, onRead);
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    // Compressed text and profiles could take any amount of time, and we use none of them.
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_read_info(png_, info_);
    pixels_ = allocatePixels(png_get_image_width(png_, info_), png_get_image_height(png_, info_));
    png_set_expand(png_);
    png_set_scale_16(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 0xffff, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    for (int pass = 0; pass < passes; ++pass) {
      for (int row = 0; row < pixels_.height; ++row) {
        std::byte* start = pixels_.rgba.data + kPixelSize * pixels_.width * row;
        png_read_row(png_, reinterpret_cast<png_bytep>(start), nullptr);
      }
    }
  }

  static void onRead(png_structp png, png_bytep bytes, size_t size) {
    FileView& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
    if (size > rest.size()) png_error(png, "the file ends too soon");
    std::memcpy(bytes, rest.data(), size);
    rest = rest.subspan(size);
  }

  static void onError(png_structp png, const char* message) {
    static_cast<PngReader*>(png_get_error_ptr(png))->problem_ = message;
    png_longjmp(png, 1);
  }

  static void onWarning(png_structp, const char*) {}

  FileView rest_;
  std::string problem_;
  Pixels pixels_;
  png_structp png_;
  png_infop info_;
};

}  // namespace

Pixels decodePng(FileView file) {
  return PngReader(file).read();
}

std::vector<std::byte> encodePng(const PixelView& picture) {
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

}  // namespace webcl::graphics
