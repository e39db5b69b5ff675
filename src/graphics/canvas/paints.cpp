#include "paints.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "bitmap.h"
#include "pixels.h"

namespace webcl::graphics {
namespace {

CairoPattern solid(const Color& color, double alpha) {
  return CairoPattern(
      cairo_pattern_create_rgba(color.red, color.green, color.blue, color.alpha * alpha));
}

CairoPattern nothing() {
  return solid({}, 0);
}

Color colorAt(const std::vector<Gradient::Stop>& stops, double offset) {
  const auto next = std::ranges::upper_bound(stops, offset, {}, &Gradient::Stop::offset);
  if (next == stops.begin()) return next->color;
  const auto& [start, from] = next[-1];
  if (next == stops.end()) return from;
  const auto& [end, to] = *next;
  const double part = (offset - start) / (end - start);
  return {std::lerp(from.red, to.red, part), std::lerp(from.green, to.green, part),
          std::lerp(from.blue, to.blue, part), std::lerp(from.alpha, to.alpha, part)};
}

// Cairo has no such gradient, so this is a picture of the part that the clip shows.
CairoPattern conic(cairo_t* cairo, const Gradient& gradient, const cairo_matrix_t& toUser,
                   double alpha) {
  Bounds area{};
  cairo_clip_extents(cairo, &area.left, &area.top, &area.right, &area.bottom);
  area = area.pixelsWithin(area);
  if (area.empty()) return nothing();
  const int width = area.right - area.left;
  const int height = area.bottom - area.top;
  const CairoSurface picture(cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height));
  auto* const pixels = reinterpret_cast<std::byte*>(cairo_image_surface_get_data(picture.get()));
  if (pixels == nullptr) throw std::bad_alloc();

  const auto& geometry = gradient.geometry;
  std::byte* next = pixels;
  for (int row = 0; row < height; ++row) {
    for (int column = 0; column < width; ++column) {
      Point point{area.left + column + 0.5, area.top + row + 0.5};
      cairo_matrix_transform_point(&toUser, &point.x, &point.y);
      const double angle = std::atan2(point.y - geometry[2], point.x - geometry[1]) - geometry[0];
      const double turns = angle / (2 * std::numbers::pi);
      const Color color = colorAt(gradient.stops, turns - std::floor(turns));
      for (const double channel : {color.red, color.green, color.blue, color.alpha * alpha}) {
        *next++ = static_cast<std::byte>(std::lround(channel * 255));
      }
    }
  }
  premultiply(pixels, pixels, static_cast<size_t>(width) * height, false);
  cairo_surface_mark_dirty(picture.get());
  cairo_surface_set_device_offset(picture.get(), -area.left, -area.top);
  return CairoPattern(cairo_pattern_create_for_surface(picture.get()));
}

CairoPattern sourceOf(cairo_t* cairo, const Gradient& gradient, const Style& style, double alpha) {
  const auto toUser = inverseOf(toCairo(style.transform));
  if (!toUser || gradient.stops.empty()) return nothing();
  if (gradient.kind == Gradient::Kind::Conic) return conic(cairo, gradient, *toUser, alpha);

  const auto& [a, b, c, d, e, f] = gradient.geometry;
  const bool linear = gradient.kind == Gradient::Kind::Linear;
  if (linear ? a == c && b == d : a == d && b == e && c == f) return nothing();
  CairoPattern source(linear ? cairo_pattern_create_linear(a, b, c, d)
                             : cairo_pattern_create_radial(a, b, c, d, e, f));
  for (const auto& [offset, color] : gradient.stops) {
    cairo_pattern_add_color_stop_rgba(source.get(), offset, color.red, color.green, color.blue,
                                      color.alpha * alpha);
  }
  cairo_pattern_set_matrix(source.get(), &*toUser);
  return source;
}

void clipToStrip(cairo_t* cairo, cairo_surface_t* tile, bool across, const cairo_matrix_t& place) {
  constexpr double kEndless = 1e9;
  const auto [left, top, right, bottom] =
      across ? Bounds{-kEndless, 0, kEndless, 1.0 * cairo_image_surface_get_height(tile)}
             : Bounds{0, -kEndless, 1.0 * cairo_image_surface_get_width(tile), kEndless};
  std::vector<double> path;
  for (Point corner : {Point{left, top}, {right, top}, {right, bottom}, {left, bottom}}) {
    cairo_matrix_transform_point(&place, &corner.x, &corner.y);
    const Verb verb = path.empty() ? Verb::Move : Verb::Line;
    path.insert(path.end(), {static_cast<double>(verb), corner.x, corner.y});
  }
  setFillPath(cairo, path, FillRule::NonZero);
  cairo_clip(cairo);
}

CairoPattern sourceOf(cairo_t* cairo, const Pattern& pattern, const Style& style) {
  using enum Pattern::Tiling;
  const cairo_matrix_t inner = toCairo(pattern.transform);
  const cairo_matrix_t outer = toCairo(style.transform);
  cairo_matrix_t place;
  cairo_matrix_multiply(&place, &inner, &outer);
  const auto toTile = inverseOf(place);
  if (!toTile) return nothing();

  const CairoSurface tile = static_cast<CairoBitmap&>(*pattern.bitmap).surface();
  if (pattern.tiling == Across || pattern.tiling == Down) {
    clipToStrip(cairo, tile.get(), pattern.tiling == Across, place);
  }
  CairoPattern source(cairo_pattern_create_for_surface(tile.get()));
  cairo_pattern_set_matrix(source.get(), &*toTile);
  cairo_pattern_set_extend(source.get(), pattern.tiling == Clamped ? CAIRO_EXTEND_PAD
                                         : pattern.tiling == Once  ? CAIRO_EXTEND_NONE
                                                                   : CAIRO_EXTEND_REPEAT);
  constexpr std::array kFilters{CAIRO_FILTER_NEAREST, CAIRO_FILTER_GOOD, CAIRO_FILTER_BEST};
  cairo_pattern_set_filter(source.get(), kFilters.at(static_cast<size_t>(style.smoothing)));
  return source;
}

}  // namespace

void setPaint(cairo_t* cairo, const Paint& paint, const Style& style, double alpha) {
  CairoPattern source;
  if (const auto* color = std::get_if<Color>(&paint)) {
    source = solid(*color, alpha);
  } else if (const auto* gradient = std::get_if<std::shared_ptr<const Gradient>>(&paint)) {
    source = sourceOf(cairo, **gradient, style, alpha);
  } else {
    source = sourceOf(cairo, *std::get<std::shared_ptr<const Pattern>>(paint), style);
  }
  cairo_set_source(cairo, source.get());
}

}  // namespace webcl::graphics
