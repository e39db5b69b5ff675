#pragma once

// Gives paths and pens to Cairo, whose fixed-point coordinates wrap around at 2^23.

#include <optional>

#include "graphics/drawing.h"
#include "handles.h"

namespace webcl::graphics {

struct Point {
  double x;
  double y;

  bool operator==(const Point&) const = default;
};

struct Bounds {
  double left;
  double top;
  double right;
  double bottom;

  bool empty() const { return !(left < right && top < bottom); }
  Bounds grownBy(double margin) const;
  Bounds movedBy(Point shift) const;
  // The whole pixels that both touch.
  Bounds pixelsWithin(const Bounds& other) const;
};

Bounds boundsOf(PathView path);
// Whether Cairo can move a path by so much.
bool isNear(Point shift);

// These make it the current path. Parts that are far from any bitmap are pressed onto a square.
void setFillPath(cairo_t* cairo, PathView path, FillRule rule, Point shift = {0, 0});
// This one also sets the pen, which changes Cairo's matrix. False if the pen leaves no mark.
bool setStrokePath(cairo_t* cairo, PathView path, const Style& style, Point shift = {0, 0});
// How far from its path a stroke can reach, in pixels.
double reachOf(const Style& style);

cairo_matrix_t toCairo(const Matrix& matrix);
// Empty if the matrix flattens the plane.
std::optional<cairo_matrix_t> inverseOf(cairo_matrix_t matrix);

}  // namespace webcl::graphics
