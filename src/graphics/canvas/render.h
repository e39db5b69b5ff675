#pragma once

// The drawing model of HTML: a shape and its shadow are composited within the clip.

#include <optional>
#include <string_view>

#include "graphics/drawing.h"
#include "handles.h"

namespace webcl::graphics {

struct Shape {
  PathView path;
  // Empty for a stroke.
  std::optional<FillRule> rule;
  const Paint& paint;
  const Style& style;
};

bool isOperation(std::string_view name);
void render(cairo_surface_t* target, const Shape& shape);
void erase(cairo_surface_t* target, PathView path, const Style& style);

}  // namespace webcl::graphics
