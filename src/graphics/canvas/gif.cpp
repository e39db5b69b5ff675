#include <gif_lib.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "codecs.h"
#include "handles.h"
#include "pixels.h"

namespace webcl::graphics {
namespace {

void closeGif(GifFileType* gif) {
  DGifCloseFile(gif, nullptr);
}

int readBytes(GifFileType* gif, GifByteType* bytes, int wanted) {
  FileView& rest = *static_cast<FileView*>(gif->UserData);
  const size_t size = std::min<size_t>(wanted, rest.size());
  std::memcpy(bytes, rest.data(), size);
  rest = rest.subspan(size);
  return static_cast<int>(size);
}

[[noreturn]] void fail(int code) {
  const char* reason = GifErrorString(code);
  throw std::runtime_error(std::string("a broken GIF: ") +
                           (reason != nullptr ? reason : "no data"));
}

void check(const GifFileType& gif, int result) {
  if (result == GIF_ERROR) fail(gif.Error);
}

// Returns the index of the transparent colour.
int skipToFirstFrame(GifFileType& gif) {
  GraphicsControlBlock control{};
  control.TransparentColor = NO_TRANSPARENT_COLOR;
  for (GifRecordType record{};;) {
    check(gif, DGifGetRecordType(&gif, &record));
    if (record == IMAGE_DESC_RECORD_TYPE) return control.TransparentColor;
    if (record != EXTENSION_RECORD_TYPE) fail(D_GIF_ERR_NO_IMAG_DSCR);
    int code = 0;
    GifByteType* block = nullptr;
    check(gif, DGifGetExtension(&gif, &code, &block));
    if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr) {
      DGifExtensionToGCB(block[0], block + 1, &control);
    }
    while (block != nullptr) check(gif, DGifGetExtensionNext(&gif, &block));
  }
}

std::vector<int> rowsInFileOrder(const GifImageDesc& frame) {
  using Passes = std::vector<std::pair<int, int>>;
  std::vector<int> rows;
  for (const auto& [first, step] :
       frame.Interlace ? Passes{{0, 8}, {4, 8}, {2, 4}, {1, 2}} : Passes{{0, 1}}) {
    for (int row = first; row < frame.Height; row += step) rows.push_back(frame.Top + row);
  }
  return rows;
}

}  // namespace

Pixels decodeGif(FileView file) {
  int code = 0;
  const Owned<GifFileType, closeGif> gif(DGifOpen(&file, readBytes, &code));
  if (!gif) fail(code);
  const int transparent = skipToFirstFrame(*gif);
  check(*gif, DGifGetImageDesc(gif.get()));
  const GifImageDesc& frame = gif->Image;
  const ColorMapObject* palette = frame.ColorMap != nullptr ? frame.ColorMap : gif->SColorMap;
  if (palette == nullptr) fail(D_GIF_ERR_NO_COLOR_MAP);
  if (frame.Width == 0) fail(D_GIF_ERR_IMAGE_DEFECT);

  Pixels pixels = allocatePixels(std::max(gif->SWidth, frame.Left + frame.Width),
                                 std::max(gif->SHeight, frame.Top + frame.Height));
  std::vector<GifPixelType> indices(frame.Width);
  for (const int row : rowsInFileOrder(frame)) {
    check(*gif, DGifGetLine(gif.get(), indices.data(), frame.Width));
    std::byte* pixel = pixels.rgba.data + kPixelSize * (row * pixels.width + frame.Left);
    for (const int index : indices) {
      if (index != transparent && index < palette->ColorCount) {
        std::memcpy(pixel, &palette->Colors[index], 3);
        pixel[3] = std::byte{255};
      }
      pixel += kPixelSize;
    }
  }
  return pixels;
}

}  // namespace webcl::graphics
