#include "graphics/window/canvas_view.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "graphics/window/keys.h"

namespace webcl::graphics {

void CanvasView::setPicture(const PixelView& picture) {
  if (picture.width != width_ || picture.height != height_) {
    width_ = picture.width;
    height_ = picture.height;
    texture_ = Painter::makeTexture(renderer_, width_, height_);
  }
  if (texture_) SDL_UpdateTexture(texture_.get(), nullptr, picture.rgba.data(), 4 * width_);
}

void CanvasView::draw(ImVec2 corner, ImVec2 room) {
  scale_ = std::max(std::min(room.x / width_, room.y / height_), 1e-6F);
  // A whole factor keeps the pixels sharp, and is worth a little of the room.
  const float whole = std::floor(scale_);
  if (whole >= 0.9F * scale_) scale_ = whole;
  const ImVec2 size{width_ * scale_, height_ * scale_};
  corner_ = {std::floor(corner.x + (room.x - size.x) / 2),
             std::floor(corner.y + (room.y - size.y) / 2)};
  isCovered_ = ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup);

  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const ImVec2 opposite{corner_.x + size.x, corner_.y + size.y};
  list.AddRectFilled(corner_, opposite, IM_COL32_WHITE);
  if (texture_) {
    // In SDL 2.26 with GL, setting the mode gives the next triangles the wrong texture.
    const SDL_ScaleMode wanted = scale_ == whole ? SDL_ScaleModeNearest : SDL_ScaleModeLinear;
    SDL_ScaleMode mode = wanted;
    SDL_GetTextureScaleMode(texture_.get(), &mode);
    if (mode != wanted) SDL_SetTextureScaleMode(texture_.get(), wanted);
    list.AddImage(texture_.get(), corner_, opposite);
  } else {
    list.AddText(corner_, IM_COL32_BLACK, "The canvas is too large to show.");
  }
}

Input CanvasView::mouseInput(std::string type) const {
  Input input = inputWithModifiers(std::move(type));
  input.x = (mouse_.x - corner_.x) / scale_;
  input.y = (mouse_.y - corner_.y) / scale_;
  return input;
}

bool CanvasView::isUnderMouse() const {
  const Input at = mouseInput({});
  return !isCovered_ && at.x >= 0 && at.y >= 0 && at.x < width_ && at.y < height_;
}

std::optional<Input> CanvasView::translate(const SDL_Event& event) {
  if (event.type == SDL_MOUSEMOTION) {
    mouse_ = {event.motion.x, event.motion.y};
    // A drag that began on the picture stays with it, and one that began on a control with that.
    const bool isOurs = heldButtons_ != 0 || (event.motion.state == 0 && isUnderMouse());
    if (std::exchange(wasUnderMouse_, isOurs) || isOurs) {
      return mouseInput(isOurs ? "mousemove" : "mouseleave");
    }
  } else if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
    mouse_ = {event.button.x, event.button.y};
    const bool isDown = event.type == SDL_MOUSEBUTTONDOWN;
    if (event.button.button > SDL_BUTTON_RIGHT) return std::nullopt;
    const unsigned mask = SDL_BUTTON(event.button.button);
    if (isDown ? !isUnderMouse() : (heldButtons_ & mask) == 0) return std::nullopt;
    heldButtons_ = isDown ? heldButtons_ | mask : heldButtons_ & ~mask;
    Input input = mouseInput(isDown ? "mousedown" : "mouseup");
    input.button = event.button.button - SDL_BUTTON_LEFT;
    input.value = event.button.clicks;
    return input;
  } else if (event.type == SDL_MOUSEWHEEL && event.wheel.y != 0 && isUnderMouse()) {
    Input input = mouseInput("wheel");
    input.value = -event.wheel.y;
    return input;
  } else if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_LEAVE) {
    if (heldButtons_ == 0 && std::exchange(wasUnderMouse_, false)) return mouseInput("mouseleave");
  }
  return std::nullopt;
}

}  // namespace webcl::graphics
