#pragma once

// Between the two forms of a pixel: a script's RGBA bytes, and Cairo's premultiplied words.

#include "graphics/canvas_plugin.h"

namespace webcl::graphics {

inline constexpr size_t kPixelSize = 4;

// `to` may be `from`. With `opaque`, the alpha is taken to be 255.
void premultiply(const std::byte* from, std::byte* to, size_t count, bool opaque);
void unpremultiply(const std::byte* from, std::byte* to, size_t count, bool opaque);
void makeOpaque(std::byte* rgba, size_t count);

// These throw for a size past the limits, and the first also if the bytes are too few.
void requirePicture(int64_t width, int64_t height, size_t bytes);
Pixels allocatePixels(int64_t width, int64_t height);

}  // namespace webcl::graphics
