#include "graphics/window/painter.h"

#include <fontconfig/fontconfig.h>

#include <algorithm>

namespace webcl::graphics {
namespace {

constexpr float kTextSize = 16;
constexpr float kHeadingSize = 19;

// Empty if the system has no font that Dear ImGui can read.
std::string findFont(const char* name) {
  using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
  const Pattern wanted(FcNameParse(reinterpret_cast<const FcChar8*>(name)), FcPatternDestroy);
  FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
  FcDefaultSubstitute(wanted.get());
  FcResult result = FcResultMatch;
  const Pattern found(FcFontMatch(nullptr, wanted.get(), &result), FcPatternDestroy);
  FcChar8* file = nullptr;
  if (!found || FcPatternGetString(found.get(), FC_FILE, 0, &file) != FcResultMatch) return {};
  const std::string path = reinterpret_cast<const char*>(file);
  return path.ends_with(".ttf") || path.ends_with(".ttc") ? path : "";
}

}  // namespace

Owned<SDL_Texture> Painter::makeTexture(SDL_Renderer* renderer, int width, int height) {
  Owned<SDL_Texture> texture(
      SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height));
  if (texture) {
    SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(texture.get(), SDL_ScaleModeLinear);
  }
  return texture;
}

Painter::Painter(SDL_Renderer* renderer)
    : renderer_(renderer),
      regularFile_(findFont("DejaVu Sans,sans-serif")),
      boldFile_(findFont("DejaVu Sans,sans-serif:bold")) {
  characters_.AddRanges(ImGui::GetIO().Fonts->GetGlyphRangesDefault());
  characters_.AddText("\u2026\ufffd");
}

void Painter::needCharactersOf(const std::string& text) {
  // Every font has these.
  if (std::all_of(text.begin(), text.end(), [](unsigned char byte) { return byte < 0x80; })) return;
  const ImVector<ImU32> before = characters_.UsedChars;
  characters_.AddText(text.c_str());
  hasAllCharacters_ =
      hasAllCharacters_ && std::equal(before.begin(), before.end(), characters_.UsedChars.begin());
}

void Painter::prepareFonts() {
  if (hasAllCharacters_) return;
  hasAllCharacters_ = true;
  ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
  fonts.Clear();
  ranges_.clear();
  characters_.BuildRanges(&ranges_);
  const auto add = [&](const std::string& file, float size) {
    return file.empty() ? fonts.AddFontDefault()
                        : fonts.AddFontFromFileTTF(file.c_str(), size, nullptr, ranges_.Data);
  };
  add(regularFile_, kTextSize);
  heading_ = add(boldFile_, kHeadingSize);

  unsigned char* pixels = nullptr;
  int width = 0;
  int height = 0;
  fonts.GetTexDataAsRGBA32(&pixels, &width, &height);
  atlas_ = makeTexture(renderer_, width, height);
  SDL_UpdateTexture(atlas_.get(), nullptr, pixels, 4 * width);
  fonts.SetTexID(atlas_.get());
}

void Painter::paint(const ImDrawData& data) const {
  SDL_RenderSetClipRect(renderer_, nullptr);
  SDL_RenderClear(renderer_);
  for (int index = 0; index < data.CmdListsCount; ++index) {
    const ImDrawList& list = *data.CmdLists[index];
    for (const ImDrawCmd& command : list.CmdBuffer) {
      const ImVec4& edges = command.ClipRect;
      const SDL_Rect clip{static_cast<int>(edges.x), static_cast<int>(edges.y),
                          static_cast<int>(edges.z - edges.x), static_cast<int>(edges.w - edges.y)};
      if (clip.w <= 0 || clip.h <= 0 || command.ElemCount == 0) continue;
      SDL_RenderSetClipRect(renderer_, &clip);
      const ImDrawVert& first = list.VtxBuffer[static_cast<int>(command.VtxOffset)];
      constexpr int kStride = sizeof(ImDrawVert);
      SDL_RenderGeometryRaw(renderer_, static_cast<SDL_Texture*>(command.GetTexID()), &first.pos.x,
                            kStride, reinterpret_cast<const SDL_Color*>(&first.col), kStride,
                            &first.uv.x, kStride, list.VtxBuffer.Size - command.VtxOffset,
                            list.IdxBuffer.Data + command.IdxOffset, command.ElemCount,
                            sizeof(ImDrawIdx));
    }
  }
  SDL_RenderPresent(renderer_);
}

}  // namespace webcl::graphics
