#pragma once

// The picture formats. Samples are taken as they are: gamma and colour profiles are ignored.

#include "graphics/canvas_plugin.h"

namespace webcl::graphics {

using FileView = std::span<const std::byte>;

Pixels decodePng(FileView file);
Pixels decodeJpeg(FileView file);
Pixels decodeGif(FileView file);

std::vector<std::byte> encodePng(const PixelView& picture);
std::vector<std::byte> encodeJpeg(const PixelView& picture, int quality);

// Turns a photograph upright, given the contents of an APP1 marker. Others than Exif do nothing.
Pixels orient(Pixels stored, std::span<const uint8_t> marker);

}  // namespace webcl::graphics
