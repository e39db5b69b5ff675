#pragma once

// Transfers of pixels. Each throws std::invalid_argument unless the bytes hold the rectangle.

#include <GLES3/gl3.h>

#include <optional>

#include "graphics/gl.h"

namespace webcl::graphics::gl {

// With no bytes, the image is all zero.
void texImage(GLenum target, GLint level, GLint internalFormat, GLsizei width, GLsizei height,
              GLenum format, GLenum type, GLint alignment, std::optional<GlBytes> bytes);
void texSubImage(GLenum target, GLint level, GLint x, GLint y, GLsizei width, GLsizei height,
                 GLenum format, GLenum type, GLint alignment, GlBytes bytes);
// As RGBA.
void readPixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum type, GLint alignment,
                GlBytes bytes);

// Gives all of the bound framebuffer the contents of a new one, whatever the masks and the scissor.
void resetFramebuffer();

}  // namespace webcl::graphics::gl
