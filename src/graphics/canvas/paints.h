#pragma once

#include "paths.h"

namespace webcl::graphics {

// Makes the paint Cairo's source, while its matrix is in pixels of the bitmap. A pattern that
// repeats one way only also narrows the clip. `alpha` applies to all but patterns.
void setPaint(cairo_t* cairo, const Paint& paint, const Style& style, double alpha);

}  // namespace webcl::graphics
