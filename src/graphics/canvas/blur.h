#pragma once

#include "handles.h"

namespace webcl::graphics {

// Blurs an A8 surface by a Gaussian, which reaches no further than 3 * deviation + 3 pixels.
void blur(cairo_surface_t* mask, double deviation);

}  // namespace webcl::graphics
