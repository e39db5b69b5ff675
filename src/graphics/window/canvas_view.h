#pragma once

#include <functional>
#include <optional>

#include "graphics/canvas_plugin.h"
#include "graphics/page_view.h"
#include "graphics/window/painter.h"

namespace webcl::graphics {

// The page's picture, as large as its place allows, and the mouse on it.
class CanvasView {
 public:
  explicit CanvasView(SDL_Renderer* renderer) : renderer_(renderer) {}

  void setPicture(const PixelView& picture);
  bool hasPicture() const { return width_ > 0; }
  int width() const { return width_; }
  int height() const { return height_; }

  // Behind all ImGui windows.
  void draw(ImVec2 corner, ImVec2 room);

  // Returns what the event means to the page, if anything.
  std::optional<Input> translate(const SDL_Event& event);

 private:
  Input mouseInput(std::string type) const;
  bool isUnderMouse() const;

  SDL_Renderer* renderer_;
  Owned<SDL_Texture> texture_;
  int width_ = 0;
  int height_ = 0;
  ImVec2 corner_;
  float scale_ = 1;
  bool isCovered_ = false;  // by the list of a select

  SDL_Point mouse_{-1, -1};
  unsigned heldButtons_ = 0;  // those that went down on the picture
  bool wasUnderMouse_ = false;
};

}  // namespace webcl::graphics
