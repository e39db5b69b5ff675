#pragma once

#include <string_view>

#include "graphics/gl.h"
#include "vertex_input.h"

namespace webcl::graphics::gl {

using Arguments = std::span<const GlValue, GlContext::kMaxArguments>;

struct Call {
  std::string_view name;
  GlValue (*invoke)(VertexInput&, Arguments);
};

// js/webgl/bindings.d.ts declares the same calls.
std::span<const Call> calls();

}  // namespace webcl::graphics::gl
