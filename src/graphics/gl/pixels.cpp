#include "pixels.h"

#include <array>
#include <stdexcept>

#include "base/byte_view.h"
#include "queries.h"

namespace webcl::graphics::gl {
namespace {

constexpr GLenum kHalfFloatOes = 0x8D61;
constexpr GLsizei kLongestSide = 1 << 20;

size_t channelsOf(GLenum format) {
  switch (format) {
    case GL_ALPHA:
    case GL_LUMINANCE:
    case GL_DEPTH_COMPONENT:
      return 1;
    case GL_LUMINANCE_ALPHA:
      return 2;
    case GL_RGB:
      return 3;
    default:
      return 4;
  }
}

size_t pixelSize(GLenum format, GLenum type) {
  switch (type) {
    case GL_UNSIGNED_SHORT_4_4_4_4:
    case GL_UNSIGNED_SHORT_5_5_5_1:
    case GL_UNSIGNED_SHORT_5_6_5:
      return 2;
    case GL_UNSIGNED_INT_24_8:
      return 4;
    case GL_UNSIGNED_BYTE:
      return channelsOf(format);
    case GL_UNSIGNED_SHORT:
    case GL_HALF_FLOAT:
    case kHalfFloatOes:
      return 2 * channelsOf(format);
    case GL_UNSIGNED_INT:
    case GL_FLOAT:
      return 4 * channelsOf(format);
    default:
      throw std::invalid_argument("unknown type of pixel");
  }
}

size_t imageSize(GLsizei width, GLsizei height, GLenum format, GLenum type, GLint alignment) {
  if (width < 0 || height < 0 || width > kLongestSide || height > kLongestSide ||
      (alignment != 1 && alignment != 2 && alignment != 4 && alignment != 8)) {
    throw std::invalid_argument("impossible layout of pixels");
  }
  const size_t row = width * pixelSize(format, type);
  const size_t stride = (row + alignment - 1) / alignment * alignment;
  return height == 0 ? 0 : stride * (height - 1) + row;
}

void requireSize(GlBytes bytes, size_t size) {
  if (bytes.size() < size) throw std::invalid_argument("the array is too short for the pixels");
}

}  // namespace

void texImage(GLenum target, GLint level, GLint internalFormat, GLsizei width, GLsizei height,
              GLenum format, GLenum type, GLint alignment, std::optional<GlBytes> bytes) {
  const size_t size = imageSize(width, height, format, type, alignment);
  if (bytes) requireSize(*bytes, size);
  const base::ByteView zeros = bytes || size == 0 ? base::ByteView() : base::allocateZeroed(size);
  glPixelStorei(GL_UNPACK_ALIGNMENT, alignment);
  glTexImage2D(target, level, internalFormat, width, height, 0, format, type,
               bytes ? bytes->data() : zeros.data);
}

void texSubImage(GLenum target, GLint level, GLint x, GLint y, GLsizei width, GLsizei height,
                 GLenum format, GLenum type, GLint alignment, GlBytes bytes) {
  requireSize(bytes, imageSize(width, height, format, type, alignment));
  glPixelStorei(GL_UNPACK_ALIGNMENT, alignment);
  glTexSubImage2D(target, level, x, y, width, height, format, type, bytes.data());
}

void readPixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum type, GLint alignment,
                GlBytes bytes) {
  requireSize(bytes, imageSize(width, height, GL_RGBA, type, alignment));
  if (x < 0 || y < 0 || x > kLongestSide || y > kLongestSide) {
    throw std::invalid_argument("the pixels are outside the framebuffer");
  }
  glPixelStorei(GL_PACK_ALIGNMENT, alignment);
  glReadPixels(x, y, width, height, GL_RGBA, type, bytes.data());
}

void resetFramebuffer() {
  std::array<GLboolean, 4> colorMask{};
  glGetBooleanv(GL_COLOR_WRITEMASK, colorMask.data());
  const GLint depthMask = integer(GL_DEPTH_WRITEMASK);
  const GLint stencilMask = integer(GL_STENCIL_WRITEMASK);
  const bool scissors = glIsEnabled(GL_SCISSOR_TEST) == GL_TRUE;

  glDisable(GL_SCISSOR_TEST);
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  glDepthMask(GL_TRUE);
  glStencilMaskSeparate(GL_FRONT, ~0U);
  constexpr std::array<GLfloat, 4> kTransparent{};
  glClearBufferfv(GL_COLOR, 0, kTransparent.data());
  glClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 0);

  if (scissors) glEnable(GL_SCISSOR_TEST);
  glColorMask(colorMask[0], colorMask[1], colorMask[2], colorMask[3]);
  glDepthMask(depthMask);
  glStencilMaskSeparate(GL_FRONT, stencilMask);
}

}  // namespace webcl::graphics::gl
