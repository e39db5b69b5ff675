#pragma once

#include <SDL.h>
#include <imgui.h>

#include <memory>
#include <string>

namespace webcl::graphics {

struct SdlDeleter {
  void operator()(SDL_Window* window) const { SDL_DestroyWindow(window); }
  void operator()(SDL_Renderer* renderer) const { SDL_DestroyRenderer(renderer); }
  void operator()(SDL_Texture* texture) const { SDL_DestroyTexture(texture); }
};
template <class Object>
using Owned = std::unique_ptr<Object, SdlDeleter>;

// Puts Dear ImGui's triangles on the screen, and keeps its fonts.
class Painter {
 public:
  // Null if the picture is too large for the renderer.
  static Owned<SDL_Texture> makeTexture(SDL_Renderer* renderer, int width, int height);

  explicit Painter(SDL_Renderer* renderer);

  // Fonts hold only the characters that have been asked for. These take effect at prepareFonts().
  void needCharactersOf(const std::string& text);
  // Call between frames.
  void prepareFonts();
  ImFont* headingFont() const { return heading_; }

  void paint(const ImDrawData& data) const;

 private:
  SDL_Renderer* renderer_;
  std::string regularFile_;
  std::string boldFile_;
  ImFontGlyphRangesBuilder characters_;
  ImVector<ImWchar> ranges_;
  bool hasAllCharacters_ = false;
  ImFont* heading_ = nullptr;
  Owned<SDL_Texture> atlas_;
};

}  // namespace webcl::graphics
