#pragma once

#include "graphics/drawing.h"

namespace webcl::graphics {

TextShape shapeText(const std::string& text, const Font& font, bool rightToLeft, bool withOutline);

}  // namespace webcl::graphics
