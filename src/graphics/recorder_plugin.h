#pragma once

// The plug-in "recorder".

#include <memory>

#include "graphics/canvas_plugin.h"

namespace webcl::graphics {

// A looping GIF that is whole after every frame. Failures throw std::runtime_error.
class GifEncoder {
 public:
  // Viewers slow down a GIF that is faster.
  static constexpr int kMaxFramesPerSecond = 50;

  virtual ~GifEncoder() = default;

  // Returns the next bytes of the file, to be written over the last byte so far. The picture is
  // laid on white, and stretched to the size of the first.
  virtual std::vector<std::byte> add(const PixelView& picture) = 0;
};

class RecorderPlugin {
 public:
  virtual std::unique_ptr<GifEncoder> startGif(double framesPerSecond) const = 0;

 protected:
  ~RecorderPlugin() = default;
};

}  // namespace webcl::graphics
