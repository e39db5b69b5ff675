#include "text.h"

#include <pango/pangocairo.h>

#include <algorithm>
#include <stdexcept>

#include "base/text.h"
#include "handles.h"

namespace webcl::graphics {
namespace {

// All text is shaped at this size without hinting, and then drawn as a path of any size.
constexpr double kEm = 128;
constexpr double kUnitsPerEm = kEm * PANGO_SCALE;
// Pango measures in 32 bits, which a longer line could overflow.
constexpr long kMaxCharacters = 10'000;

using Layout = Owned<PangoLayout, g_object_unref>;

PangoContext* contextOfThread() {
  thread_local const Owned<PangoContext, g_object_unref> context = [] {
    PangoContext* made = pango_font_map_create_context(pango_cairo_font_map_get_default());
    const Owned<cairo_font_options_t, cairo_font_options_destroy> options(
        cairo_font_options_create());
    cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options.get(), CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(made, options.get());
    pango_context_set_round_glyph_positions(made, FALSE);
    return Owned<PangoContext, g_object_unref>(made);
  }();
  return context.get();
}

Owned<char, g_free> validUtf8(const std::string& text) {
  Owned<char, g_free> valid(g_utf8_make_valid(text.data(), text.size()));
  if (const long length = g_utf8_strlen(valid.get(), -1); length > kMaxCharacters) {
    throw std::runtime_error(
        base::concat("the text has ", length, " characters; the limit is ", kMaxCharacters));
  }
  return valid;
}

Layout layOut(const std::string& text, const Font& font, bool rightToLeft) {
  const Owned<PangoFontDescription, pango_font_description_free> face(pango_font_description_new());
  pango_font_description_set_family(face.get(), validUtf8(font.families).get());
  pango_font_description_set_absolute_size(face.get(), kUnitsPerEm);
  pango_font_description_set_weight(face.get(),
                                    static_cast<PangoWeight>(std::clamp(font.weight, 100, 1000)));
  pango_font_description_set_stretch(face.get(),
                                     static_cast<PangoStretch>(std::clamp(font.stretch, 0, 8)));
  if (font.italic) pango_font_description_set_style(face.get(), PANGO_STYLE_ITALIC);
  if (font.smallCaps) pango_font_description_set_variant(face.get(), PANGO_VARIANT_SMALL_CAPS);

  pango_context_set_base_dir(contextOfThread(),
                             rightToLeft ? PANGO_DIRECTION_RTL : PANGO_DIRECTION_LTR);
  Layout layout(pango_layout_new(contextOfThread()));
  pango_layout_set_auto_dir(layout.get(), FALSE);
  pango_layout_set_single_paragraph_mode(layout.get(), TRUE);
  pango_layout_set_font_description(layout.get(), face.get());
  pango_layout_set_text(layout.get(), validUtf8(text).get(), -1);
  return layout;
}

std::vector<double> outlineOf(PangoLayoutLine* line) {
  const Cairo cairo = scratchCairo();
  pango_cairo_layout_line_path(cairo.get(), line);
  const Owned<cairo_path_t, cairo_path_destroy> path(cairo_copy_path(cairo.get()));
  std::vector<double> outline;
  const cairo_path_data_t* last = nullptr;
  for (int index = 0; index < path->num_data; index += path->data[index].header.length) {
    const cairo_path_data_t* step = &path->data[index];
    const auto add = [&] {
      // Our verbs are in Cairo's order.
      const auto verb = static_cast<double>(step->header.type);
      outline.insert(outline.end(), {verb, last->point.x / kEm, last->point.y / kEm});
    };
    for (int point = 1; point < step->header.length; ++point) {
      last = step + point;
      add();
    }
    if (step->header.type == CAIRO_PATH_CLOSE_PATH && last != nullptr) add();
  }
  return outline;
}

}  // namespace

TextShape shapeText(const std::string& text, const Font& font, bool rightToLeft, bool withOutline) {
  const Layout layout = layOut(text, font, rightToLeft);
  PangoLayoutLine* line = pango_layout_get_line_readonly(layout.get(), 0);
  PangoRectangle ink{};
  PangoRectangle box{};
  pango_layout_line_get_extents(line, &ink, &box);
  const auto ems = [](int start, int length = 0) { return (1.0 * start + length) / kUnitsPerEm; };
  return {ems(box.width),
          -ems(box.y),
          ems(box.y, box.height),
          {ems(ink.x), ems(ink.y), ems(ink.x, ink.width), ems(ink.y, ink.height)},
          withOutline ? outlineOf(line) : std::vector<double>()};
}

}  // namespace webcl::graphics
