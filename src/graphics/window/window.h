#pragma once

#include <chrono>
#include <deque>

#include "graphics/window/canvas_view.h"
#include "graphics/window_plugin.h"

namespace webcl::graphics {

// The picture on the left, the page's text and controls on the right, and a status line below.
// One thread makes and uses it.
class Window {
 public:
  // Hidden until it has a panel. Throws std::runtime_error.
  explicit Window(std::function<void(Input)> send);

  // `count` includes the pictures that came too fast to be shown.
  void setPicture(const PixelView& picture, int count);
  void setPanel(Panel panel);

  // Takes events for about one frame's time, and draws if anything has changed. Returns false
  // once the user has closed the window.
  bool update();

 private:
  using Clock = std::chrono::steady_clock;

  bool takeEvents();
  void take(const SDL_Event& event);
  void sendWaitingKey();
  void fitToPicture();
  // `mouse` is where the mouse was at an event; by default it is where it is now.
  void draw(std::optional<ImVec2> mouse = std::nullopt);
  void drawParts();
  int framesPerSecond();

  std::function<void(Input)> send_;
  Owned<SDL_Window> window_;
  Owned<SDL_Renderer> renderer_;
  Painter painter_;
  CanvasView canvas_;
  Panel panel_;
  bool isShown_ = false;
  bool isFitted_ = false;
  // Dear ImGui needs a few frames to settle after a change.
  int drawingsOwed_ = 0;
  Clock::time_point lastDrawing_;
  std::deque<Clock::time_point> recentPictures_;
  // A key that is down, until we know whether it types something.
  std::optional<Input> waitingKey_;
};

}  // namespace webcl::graphics
