#pragma once

#include <GLES3/gl3.h>

#include <array>
#include <bitset>
#include <map>
#include <optional>
#include <tuple>

#include "graphics/gl.h"

namespace webcl::graphics::gl {

// Buffers, vertex arrays and draws. GL does not check what a draw reads, so every call that
// decides it goes through here. A call that GL would refuse throws, and leaves the two in step.
class VertexInput {
 public:
  void addBuffer(GLuint name);
  void removeBuffer(GLuint name);
  void addVertexArray(GLuint name) { arrays_[name] = {}; }
  void removeVertexArray(GLuint name);
  void removeProgram(GLuint name) { inputsOfPrograms_.erase(name); }

  // With no bytes, the buffer is all zero. Returns its new size, which is 0 if memory ran out.
  int64_t bufferData(GLuint name, int64_t size, std::optional<GlBytes> bytes);
  void bufferSubData(GLuint name, int64_t offset, GlBytes bytes);
  void readBuffer(GLuint name, GlBytes bytes);

  void bindVertexArray(GLuint name);
  void bindElements(GLuint buffer);
  void attributePointer(GLuint index, GLuint buffer, GLint size, GLenum type, bool normalized,
                        GLsizei stride, int64_t offset);
  void enableAttribute(GLuint index, bool enabled);
  void attributeDivisor(GLuint index, GLuint divisor);
  // Returns whether it linked.
  bool linkProgram(GLuint program);

  // These return why they drew nothing, or else "".
  std::string drawArrays(GLenum mode, GLint first, GLsizei count, GLsizei instances);
  std::string drawElements(GLenum mode, GLsizei count, GLenum type, int64_t offset,
                           GLsizei instances);

 private:
  static constexpr size_t kAttributes = 16;
  using AttributeSet = std::bitset<kAttributes>;

  struct Buffer {
    int64_t size = 0;
    // By type, offset and count.
    std::map<std::tuple<GLenum, int64_t, GLsizei>, int64_t> largestIndices;
  };
  struct Attribute {
    bool enabled = false;
    // A vertex array that is not bound keeps a deleted buffer.
    std::shared_ptr<Buffer> buffer;
    int64_t offset = 0;
    int64_t size = 0;
    int64_t stride = 0;
    GLuint divisor = 0;
  };
  struct VertexArray {
    std::array<Attribute, kAttributes> attributes;
    std::shared_ptr<Buffer> elements;
  };

  Buffer& bindForCopy(GLuint name);
  std::shared_ptr<Buffer> bufferOrNull(GLuint name) const;
  int64_t largestIndex(GLenum type, int64_t offset, GLsizei count);
  std::string checkAttributes(int64_t vertices, int64_t instances) const;

  std::map<GLuint, std::shared_ptr<Buffer>> buffers_;
  std::map<GLuint, VertexArray> arrays_{{0, {}}};
  VertexArray* bound_ = &arrays_[0];
  std::map<GLuint, AttributeSet> inputsOfPrograms_;
};

}  // namespace webcl::graphics::gl
