#pragma once

// What frames.js does, straight on OpenCL and on GLES. Failures throw.

#include <functional>
#include <string>

namespace webcl::bench {

inline constexpr int kFrameSide = 512;

inline constexpr const char* kBlitVertexShader =
    "attribute vec2 corner; varying vec2 at;"
    "void main() { at = corner; gl_Position = vec4(2.0 * corner - 1.0, 0, 1); }";
inline constexpr const char* kBlitFragmentShader =
    "precision highp float; uniform sampler2D frame; varying vec2 at;"
    "void main() { gl_FragColor = texture2D(frame, at); }";

// Does so many frames.
using Frames = std::function<void(int count)>;

// A blocking read on the first device with this name, and one memcpy of the result.
Frames readAndCopy(const std::string& deviceName);
// Draws a texture that is there already, and waits for the picture.
Frames drawTexture();

}  // namespace webcl::bench
