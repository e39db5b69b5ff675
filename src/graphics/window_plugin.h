#pragma once

// The plug-in "window".

#include <functional>

#include "graphics/canvas_plugin.h"
#include "graphics/page_view.h"

namespace webcl::graphics {

// The process's one window. It has a thread of its own, so it answers while a script or a kernel
// runs, and the GL context that is current on the script's thread stays so.
class WindowPlugin {
 public:
  // Both are called on the window's thread.
  struct Listener {
    std::function<void(Input)> onInput;
    std::function<void()> onClosed;
  };

  // Once only. Throws std::runtime_error if there is no display to open it on.
  virtual void open(Listener listener) = 0;
  // These do not wait. The window appears with the first panel, at a size that fits the picture.
  virtual void showPicture(const PixelView& picture) = 0;
  virtual void showPanel(Panel panel) = 0;

 protected:
  ~WindowPlugin() = default;
};

}  // namespace webcl::graphics
