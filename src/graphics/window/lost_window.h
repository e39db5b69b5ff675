#pragma once

#include <functional>

namespace webcl::graphics {

// When another program destroys our window, or the X server goes, Xlib would call exit() under the
// script's thread. From now on it calls `onLost`, and the window's thread then sleeps for good.
void handleLostWindow(std::function<void()> onLost);

}  // namespace webcl::graphics
