#include "render.h"

#include <algorithm>
#include <stdexcept>
#include <string_view>

#include "blur.h"
#include "graphics/canvas_plugin.h"
#include "paints.h"

namespace webcl::graphics {
namespace {

constexpr double kLargestBlur = 1000;

struct Operation {
  std::string_view name;
  cairo_operator_t code;
  // It also changes the pixels that the shape does not cover.
  bool unbounded = false;
};

constexpr Operation kOperations[] = {
    {"source-over", CAIRO_OPERATOR_OVER},
    {"source-in", CAIRO_OPERATOR_IN, true},
    {"source-out", CAIRO_OPERATOR_OUT, true},
    {"source-atop", CAIRO_OPERATOR_ATOP},
    {"destination-over", CAIRO_OPERATOR_DEST_OVER},
    {"destination-in", CAIRO_OPERATOR_DEST_IN, true},
    {"destination-out", CAIRO_OPERATOR_DEST_OUT},
    {"destination-atop", CAIRO_OPERATOR_DEST_ATOP, true},
    {"lighter", CAIRO_OPERATOR_ADD},
    {"copy", CAIRO_OPERATOR_SOURCE, true},
    {"clear", CAIRO_OPERATOR_CLEAR},
    {"xor", CAIRO_OPERATOR_XOR},
    {"multiply", CAIRO_OPERATOR_MULTIPLY},
    {"screen", CAIRO_OPERATOR_SCREEN},
    {"overlay", CAIRO_OPERATOR_OVERLAY},
    {"darken", CAIRO_OPERATOR_DARKEN},
    {"lighten", CAIRO_OPERATOR_LIGHTEN},
    {"color-dodge", CAIRO_OPERATOR_COLOR_DODGE},
    {"color-burn", CAIRO_OPERATOR_COLOR_BURN},
    {"hard-light", CAIRO_OPERATOR_HARD_LIGHT},
    {"soft-light", CAIRO_OPERATOR_SOFT_LIGHT},
    {"difference", CAIRO_OPERATOR_DIFFERENCE},
    {"exclusion", CAIRO_OPERATOR_EXCLUSION},
    {"hue", CAIRO_OPERATOR_HSL_HUE},
    {"saturation", CAIRO_OPERATOR_HSL_SATURATION},
    {"color", CAIRO_OPERATOR_HSL_COLOR},
    {"luminosity", CAIRO_OPERATOR_HSL_LUMINOSITY},
};

const Operation* findOperation(std::string_view name) {
  const auto* found = std::ranges::find(kOperations, name, &Operation::name);
  return found == std::end(kOperations) ? nullptr : found;
}

Cairo clippedCairo(cairo_surface_t* target, const Style& style) {
  Cairo cairo(cairo_create(target));
  for (const auto& clip : style.clips) {
    setFillPath(cairo.get(), clip->path, clip->rule);
    cairo_clip(cairo.get());
  }
  return cairo;
}

// Other failures come of a matrix that is out of Cairo's range, and then nothing is drawn.
void requireMemory(cairo_t* cairo) {
  if (cairo_status(cairo) == CAIRO_STATUS_NO_MEMORY) throw std::bad_alloc();
}

Bounds visibleBounds(cairo_t* cairo) {
  Bounds bounds{};
  cairo_clip_extents(cairo, &bounds.left, &bounds.top, &bounds.right, &bounds.bottom);
  return bounds;
}

Bounds inkBounds(const Shape& shape) {
  return boundsOf(shape.path).grownBy(shape.rule ? 0 : reachOf(shape.style));
}

void draw(cairo_t* cairo, const Shape& shape, double alpha) {
  cairo_save(cairo);
  setPaint(cairo, shape.paint, shape.style, alpha);
  if (shape.rule) {
    setFillPath(cairo, shape.path, *shape.rule);
    cairo_fill(cairo);
  } else if (setStrokePath(cairo, shape.path, shape.style)) {
    cairo_stroke(cairo);
  }
  cairo_restore(cairo);
}

bool hasShadow(const Shadow& shadow) {
  return shadow.color.alpha > 0 && (shadow.blur > 0 || shadow.offsetX != 0 || shadow.offsetY != 0);
}

void drawShadow(cairo_t* cairo, const Shape& shape) {
  const Shadow& shadow = shape.style.shadow;
  const double deviation = shadow.blur > 0 ? std::min(shadow.blur, kLargestBlur) / 2 : 0;
  const double reach = 3 * deviation + 3;
  const Point offset{shadow.offsetX, shadow.offsetY};
  const Bounds area = inkBounds(shape).movedBy(offset).grownBy(reach).pixelsWithin(
      visibleBounds(cairo).grownBy(reach));
  if (area.empty() || !isNear(offset)) return;

  const auto side = [](double length) { return std::min<int>(length, kMaxPictureSide); };
  const CairoSurface mask(cairo_image_surface_create(CAIRO_FORMAT_A8, side(area.right - area.left),
                                                     side(area.bottom - area.top)));
  const Cairo onMask(cairo_create(mask.get()));
  cairo_translate(onMask.get(), offset.x - area.left, offset.y - area.top);
  draw(onMask.get(), shape, 1);
  requireMemory(onMask.get());
  blur(mask.get(), deviation);
  setPaint(cairo, shadow.color, shape.style, shape.style.alpha);
  cairo_mask_surface(cairo, mask.get(), area.left, area.top);
}

void drawThroughLayer(cairo_t* cairo, const Shape& shape, const Operation& operation) {
  if (!operation.unbounded) {
    const Bounds area = inkBounds(shape).pixelsWithin(visibleBounds(cairo));
    if (area.empty()) return;
    cairo_rectangle(cairo, area.left, area.top, area.right - area.left, area.bottom - area.top);
    cairo_clip(cairo);
  }
  const bool isPattern = std::holds_alternative<std::shared_ptr<const Pattern>>(shape.paint);
  cairo_push_group(cairo);
  cairo_set_operator(cairo, CAIRO_OPERATOR_OVER);
  draw(cairo, shape, shape.style.alpha);
  // Applied to the layer itself, as "copy" would take an alpha of painting for partial coverage.
  if (isPattern && shape.style.alpha < 1) {
    cairo_set_operator(cairo, CAIRO_OPERATOR_DEST_IN);
    cairo_set_source_rgba(cairo, 0, 0, 0, shape.style.alpha);
    cairo_paint(cairo);
  }
  cairo_pop_group_to_source(cairo);
  cairo_paint(cairo);
}

}  // namespace

bool isOperation(std::string_view name) {
  return findOperation(name) != nullptr;
}

void render(cairo_surface_t* target, const Shape& shape) {
  const Style& style = shape.style;
  const Operation* operation = findOperation(style.operation);
  if (operation == nullptr) throw std::runtime_error("no operation is named " + style.operation);
  const Cairo cairo = clippedCairo(target, style);
  cairo_set_operator(cairo.get(), operation->code);
  if (hasShadow(style.shadow)) drawShadow(cairo.get(), shape);

  const bool isPattern = std::holds_alternative<std::shared_ptr<const Pattern>>(shape.paint);
  const bool fadesPattern = isPattern && style.alpha < 1 && operation->code != CAIRO_OPERATOR_CLEAR;
  if (operation->unbounded || fadesPattern) {
    drawThroughLayer(cairo.get(), shape, *operation);
  } else {
    draw(cairo.get(), shape, style.alpha);
  }
  requireMemory(cairo.get());
}

void erase(cairo_surface_t* target, PathView path, const Style& style) {
  const Cairo cairo = clippedCairo(target, style);
  cairo_set_operator(cairo.get(), CAIRO_OPERATOR_CLEAR);
  setFillPath(cairo.get(), path, FillRule::NonZero);
  cairo_fill(cairo.get());
  requireMemory(cairo.get());
}

}  // namespace webcl::graphics
