#include "paths.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace webcl::graphics {
namespace {

// Half the side of the square. The widest pen and the longest miter fit between it and 2^23.
constexpr double kFence = 1 << 20;
constexpr double kWidestPen = kFence / 2;
// Cairo multiplies the two sides of an edge in 64 bits, and loses one that is much longer.
constexpr double kLongestEdge = 1 << 16;
// Up to here, a double can still tell where a line crosses the square.
constexpr double kFarthest = 1e15;
// A line of more dashes than this is drawn solid, as in browsers.
constexpr double kMostDashes = 1e6;

double clampTo(double limit, double value) {
  return std::isnan(value) ? 0 : std::clamp(value, -limit, limit);
}

Point pointAt(PathView path, size_t index, Point shift = {0, 0}) {
  return {clampTo(kFarthest, path[index + 1] + shift.x),
          clampTo(kFarthest, path[index + 2] + shift.y)};
}

Point fenced(Point point) {
  return {clampTo(kFence, point.x), clampTo(kFence, point.y)};
}

bool isInside(Point point) {
  return std::abs(point.x) <= kFence && std::abs(point.y) <= kFence;
}

Point between(Point from, Point to, double part = 0.5) {
  return {std::lerp(from.x, to.x, part), std::lerp(from.y, to.y, part)};
}

int edgesNeeded(Point from, Point to) {
  return 1 +
         static_cast<int>(std::sqrt(std::abs((to.x - from.x) * (to.y - from.y))) / kLongestEdge);
}

// It leaves out segments of no length, as the standard does. Cairo would give them their caps.
class PathWriter {
 public:
  explicit PathWriter(cairo_t* cairo) : cairo_(cairo) {}

  void moveTo(Point to) {
    start_ = at_ = to;
    hasLength_ = false;
    cairo_move_to(cairo_, fenced(to).x, fenced(to).y);
  }

  // With a corner wherever it crosses a side of the square, the part inside keeps its direction.
  void lineTo(Point to) {
    if (to == at_) return;
    hasLength_ = true;
    Point from = at_;
    if (!isInside(at_) || !isInside(to)) {
      std::vector<double> crossings;
      for (const double side : {-kFence, kFence}) {
        for (const auto axis : {&Point::x, &Point::y}) {
          if ((at_.*axis < side) == (to.*axis < side)) continue;
          crossings.push_back((side - at_.*axis) / (to.*axis - at_.*axis));
        }
      }
      std::sort(crossings.begin(), crossings.end());
      for (const double part : crossings) {
        const Point corner = between(at_, to, part);
        addEdges(fenced(from), fenced(corner));
        from = corner;
      }
    }
    addEdges(fenced(from), fenced(to));
    at_ = to;
  }

  void curveTo(Point first, Point second, Point to) {
    if (first == at_ && second == at_ && to == at_) return;
    hasLength_ = true;
    const auto [left, right] = std::minmax({at_.x, first.x, second.x, to.x});
    const auto [top, bottom] = std::minmax({at_.y, first.y, second.y, to.y});
    const bool isShort = std::max(right - left, bottom - top) < kLongestEdge;
    if (isShort && isInside({left, top}) && isInside({right, bottom})) {
      at_ = to;
      return cairo_curve_to(cairo_, first.x, first.y, second.x, second.y, to.x, to.y);
    }
    const bool outside = std::max(left, top) > kFence || std::min(right, bottom) < -kFence;
    if (outside || isShort) return lineTo(to);
    const Point early = between(at_, first);
    const Point middle = between(first, second);
    const Point late = between(second, to);
    const Point before = between(early, middle);
    const Point after = between(middle, late);
    curveTo(early, before, between(before, after));
    curveTo(after, late, to);
  }

  // A fill closes every subpath, with a line that Cairo would draw straight across the square.
  void returnToStart() {
    if (!isInside(at_) || !isInside(start_) || edgesNeeded(at_, start_) > 1) lineTo(start_);
  }

  void close() {
    if (!hasLength_) return;
    returnToStart();
    cairo_close_path(cairo_);
    hasLength_ = false;
    at_ = start_;
  }

 private:
  void addEdges(Point from, Point to) const {
    const int count = edgesNeeded(from, to);
    if (count == 1) return cairo_line_to(cairo_, to.x, to.y);
    // As straight curves, because Cairo would join lines up again.
    for (int done = 0; done < count; ++done) {
      const Point start = between(from, to, 1.0 * done / count);
      const Point end = between(from, to, (done + 1.0) / count);
      cairo_curve_to(cairo_, start.x, start.y, end.x, end.y, end.x, end.y);
    }
  }

  cairo_t* cairo_;
  Point start_{};
  Point at_{};
  bool hasLength_ = false;
};

bool is(Verb verb, double code) {
  return code == static_cast<double>(verb);
}

enum class PathUse : uint8_t { Fill, Stroke };

void setPath(cairo_t* cairo, PathView path, PathUse use, Point shift) {
  cairo_new_path(cairo);
  PathWriter writer(cairo);
  for (size_t index = 0; index + 3 <= path.size(); index += 3) {
    const Point point = pointAt(path, index, shift);
    if (is(Verb::Move, path[index])) {
      if (use == PathUse::Fill) writer.returnToStart();
      writer.moveTo(point);
    } else if (is(Verb::Line, path[index])) {
      writer.lineTo(point);
    } else if (is(Verb::Curve, path[index]) && index + 9 <= path.size()) {
      writer.curveTo(point, pointAt(path, index + 3, shift), pointAt(path, index + 6, shift));
      index += 6;
    } else {
      writer.close();
    }
  }
  if (use == PathUse::Fill) writer.returnToStart();
}

// Of the current path, as the pen measures it.
double lengthOfPath(cairo_t* cairo) {
  const Owned<cairo_path_t, cairo_path_destroy> path(cairo_copy_path_flat(cairo));
  double length = 0;
  Point start{};
  Point at{};
  for (int index = 0; index < path->num_data; index += path->data[index].header.length) {
    const cairo_path_data_t* step = &path->data[index];
    const bool closes = step->header.type == CAIRO_PATH_CLOSE_PATH;
    const Point to = closes ? start : Point{step[1].point.x, step[1].point.y};
    if (step->header.type == CAIRO_PATH_MOVE_TO) {
      start = to;
    } else {
      length += std::hypot(to.x - at.x, to.y - at.y);
    }
    at = to;
  }
  return length;
}

// Within a factor of the square root of 2, the most that the transform stretches a line.
double scaleOf(const Matrix& matrix) {
  return std::max(std::hypot(matrix[0], matrix[1]), std::hypot(matrix[2], matrix[3]));
}

double penWidth(const Style& style) {
  return clampTo(kWidestPen, style.pen.width * scaleOf(style.transform));
}

double miterLimit(const Style& style) {
  return std::min(clampTo(kFence, style.pen.miterLimit), 4 * kFence / penWidth(style));
}

void setDashes(cairo_t* cairo, const Style& style) {
  const double scale = scaleOf(style.transform);
  std::vector<double> dashes = *style.pen.dashes;
  for (double& dash : dashes) dash = std::abs(clampTo(kFarthest, dash * scale));
  const double period = std::accumulate(dashes.begin(), dashes.end(), 0.0);
  // The points of a round cap grow with the square root of its size.
  const double cost = style.pen.cap == Pen::Cap::Round ? 1 + std::sqrt(penWidth(style)) : 1;
  if (!(cost * lengthOfPath(cairo) * dashes.size() < kMostDashes * period)) return;
  const double offset = std::fmod(clampTo(kFarthest, style.pen.dashOffset * scale), period);
  cairo_set_dash(cairo, dashes.data(), dashes.size(), offset < 0 ? offset + period : offset);
}

}  // namespace

Bounds Bounds::grownBy(double margin) const {
  return {left - margin, top - margin, right + margin, bottom + margin};
}

Bounds Bounds::movedBy(Point shift) const {
  return {left + shift.x, top + shift.y, right + shift.x, bottom + shift.y};
}

Bounds Bounds::pixelsWithin(const Bounds& other) const {
  return {std::floor(std::max(left, other.left)), std::floor(std::max(top, other.top)),
          std::ceil(std::min(right, other.right)), std::ceil(std::min(bottom, other.bottom))};
}

bool isNear(Point shift) {
  return isInside(shift);
}

Bounds boundsOf(PathView path) {
  Bounds bounds{kFarthest, kFarthest, -kFarthest, -kFarthest};
  for (size_t index = 0; index + 3 <= path.size(); index += 3) {
    const auto [x, y] = pointAt(path, index);
    bounds = {std::min(bounds.left, x), std::min(bounds.top, y), std::max(bounds.right, x),
              std::max(bounds.bottom, y)};
  }
  return bounds;
}

void setFillPath(cairo_t* cairo, PathView path, FillRule rule, Point shift) {
  setPath(cairo, path, PathUse::Fill, shift);
  cairo_set_fill_rule(
      cairo, rule == FillRule::EvenOdd ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING);
}

cairo_matrix_t toCairo(const Matrix& matrix) {
  return {matrix[0], matrix[1], matrix[2], matrix[3], matrix[4], matrix[5]};
}

std::optional<cairo_matrix_t> inverseOf(cairo_matrix_t matrix) {
  if (cairo_matrix_invert(&matrix) != CAIRO_STATUS_SUCCESS) return {};
  const auto& [a, b, c, d, e, f] = matrix;
  if (!std::isfinite(a + b + c + d + e + f)) return {};
  return matrix;
}

bool setStrokePath(cairo_t* cairo, PathView path, const Style& style, Point shift) {
  // The pen takes the transform's size, so that Cairo's matrix has only its shape.
  const Matrix& m = style.transform;
  const double scale = scaleOf(m);
  const cairo_matrix_t shape{m[0] / scale, m[1] / scale, m[2] / scale, m[3] / scale, 0, 0};
  const double thinnest = std::abs(shape.xx * shape.yy - shape.xy * shape.yx);
  if (!(thinnest > 1e-12 && penWidth(style) > 0)) return false;

  setPath(cairo, path, PathUse::Stroke, shift);
  cairo_transform(cairo, &shape);
  cairo_set_line_width(cairo, penWidth(style));
  cairo_set_miter_limit(cairo, miterLimit(style));
  // Our enumerations are in Cairo's order.
  cairo_set_line_cap(cairo, static_cast<cairo_line_cap_t>(style.pen.cap));
  cairo_set_line_join(cairo, static_cast<cairo_line_join_t>(style.pen.join));
  if (style.pen.dashes) setDashes(cairo, style);
  return true;
}

double reachOf(const Style& style) {
  const double corner = style.pen.join == Pen::Join::Miter ? miterLimit(style) : 0;
  return penWidth(style) * std::max(corner / std::numbers::sqrt2, 1.0);
}

}  // namespace webcl::graphics
