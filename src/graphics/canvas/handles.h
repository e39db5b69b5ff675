#pragma once

#include <cairo.h>

#include <memory>

namespace webcl::graphics {

template <auto kFree>
struct FreeWith {
  void operator()(auto* object) const { kFree(object); }
};

// Owns an object of a C library.
template <class T, auto kFree>
using Owned = std::unique_ptr<T, FreeWith<kFree>>;

using Cairo = Owned<cairo_t, cairo_destroy>;
using CairoSurface = Owned<cairo_surface_t, cairo_surface_destroy>;
using CairoPattern = Owned<cairo_pattern_t, cairo_pattern_destroy>;

// For questions about paths, which draw nothing.
inline Cairo scratchCairo() {
  const CairoSurface surface(cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1));
  return Cairo(cairo_create(surface.get()));
}

}  // namespace webcl::graphics
