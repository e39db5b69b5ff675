#include "graphics/window/lost_window.h"

#include <X11/Xlib.h>
#include <unistd.h>

namespace webcl::graphics {
namespace {

// Xlib's handlers belong to the process, as the window does.
const std::function<void()>* listener = nullptr;

[[noreturn]] int giveUp(Display*) {
  (*listener)();
  for (;;) pause();
}

}  // namespace

void handleLostWindow(std::function<void()> onLost) {
  listener = new std::function<void()>(std::move(onLost));
  XSetIOErrorHandler(giveUp);
  XSetErrorHandler([](Display* display, XErrorEvent* error) {
    return error->error_code == BadWindow || error->error_code == BadDrawable ? giveUp(display) : 0;
  });
}

}  // namespace webcl::graphics
