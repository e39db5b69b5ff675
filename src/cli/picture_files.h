#pragma once

// Frames on their way into files. Failures throw std::runtime_error.

#include "base/descriptor.h"
#include "cli/output_paths.h"
#include "graphics/recorder_plugin.h"

namespace webcl::cli {

void writePng(const std::string& path, const graphics::PixelView& picture);

// A GIF or numbered PNGs. Nothing is written before the first frame, and all is whole after each.
class Recording {
 public:
  Recording(std::string path, double framesPerSecond);

  void add(const graphics::PixelView& picture);

 private:
  std::string path_;
  std::optional<NumberedPath> numbered_;
  uint64_t count_ = 0;
  std::unique_ptr<graphics::GifEncoder> gif_;
  base::Descriptor file_;
};

}  // namespace webcl::cli
