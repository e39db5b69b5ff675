#pragma once

#include "graphics/canvas_plugin.h"
#include "graphics/recorder/palette.h"

namespace webcl::graphics {

struct OpaquePicture {
  int width = 0;
  int height = 0;
  std::vector<Colour> pixels;
};

// Lays the picture on white, at the size given.
OpaquePicture flatten(const PixelView& picture, int width, int height);

// The rectangle in which a picture differs from the one before, in indexed colour.
struct Patch {
  int left = 0;
  int top = 0;
  int width = 1;
  int height = 1;
  std::vector<Colour> colours;
  std::vector<uint8_t> indices;

  // The index that lets the earlier picture show through.
  uint8_t unchanged() const { return colours.size(); }
};

// `before` has the same size, or no pixels.
Patch patchBetween(const OpaquePicture& before, const OpaquePicture& after);

}  // namespace webcl::graphics
