#include "vertex_input.h"

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "base/byte_view.h"
#include "base/text.h"
#include "large_stack.h"
#include "queries.h"

namespace webcl::graphics::gl {
namespace {

constexpr size_t kMaxRememberedRanges = 4096;

void require(bool condition) {
  if (!condition) throw std::invalid_argument("an argument is out of range");
}

int64_t sizeOf(GLenum type) {
  if (type == GL_BYTE || type == GL_UNSIGNED_BYTE) return 1;
  if (type == GL_SHORT || type == GL_UNSIGNED_SHORT) return 2;
  require(type == GL_UNSIGNED_INT || type == GL_FLOAT);
  return 4;
}

int columnsOf(GLenum type) {
  return type >= GL_FLOAT_MAT2 && type <= GL_FLOAT_MAT4 ? 2 + (type - GL_FLOAT_MAT2) : 1;
}

const void* asPointer(int64_t offset) {
  return reinterpret_cast<const void*>(offset);  // NOLINT(performance-no-int-to-ptr)
}

template <class Index>
int64_t largestOf(const void* indices, GLsizei count) {
  const auto* first = static_cast<const Index*>(indices);
  return *std::max_element(first, first + count);
}

// Maps a copy of part of a bound buffer. NVIDIA's driver may move a buffer that is mapped, and then
// go on drawing from the old place.
class MappedCopy {
 public:
  MappedCopy(GLenum target, int64_t offset, int64_t size) {
    glGenBuffers(1, &name_);
    glBindBuffer(GL_COPY_WRITE_BUFFER, name_);
    glBufferData(GL_COPY_WRITE_BUFFER, size, nullptr, GL_STREAM_READ);
    glCopyBufferSubData(target, GL_COPY_WRITE_BUFFER, offset, 0, size);
    data_ = glMapBufferRange(GL_COPY_WRITE_BUFFER, 0, size, GL_MAP_READ_BIT);
  }
  MappedCopy(const MappedCopy&) = delete;
  MappedCopy& operator=(const MappedCopy&) = delete;
  ~MappedCopy() { glDeleteBuffers(1, &name_); }

  const void* data() const {
    if (data_ == nullptr) throw std::bad_alloc();
    return data_;
  }

 private:
  GLuint name_ = 0;
  const void* data_ = nullptr;
};

}  // namespace

void VertexInput::addBuffer(GLuint name) {
  buffers_[name] = std::make_shared<Buffer>();
}

void VertexInput::removeBuffer(GLuint name) {
  const std::shared_ptr<Buffer> buffer = buffers_.at(name);
  buffers_.erase(name);
  if (bound_->elements == buffer) bound_->elements = nullptr;
  for (Attribute& attribute : bound_->attributes) {
    if (attribute.buffer == buffer) attribute.buffer = nullptr;
  }
}

void VertexInput::removeVertexArray(GLuint name) {
  require(name != 0);
  if (bound_ == &arrays_.at(name)) bindVertexArray(0);
  arrays_.erase(name);
}

VertexInput::Buffer& VertexInput::bindForCopy(GLuint name) {
  Buffer& buffer = *buffers_.at(name);
  glBindBuffer(GL_ARRAY_BUFFER, name);
  return buffer;
}

std::shared_ptr<VertexInput::Buffer> VertexInput::bufferOrNull(GLuint name) const {
  return name == 0 ? nullptr : buffers_.at(name);
}

int64_t VertexInput::bufferData(GLuint name, int64_t size, std::optional<GlBytes> bytes) {
  require(size >= 0 && size <= INT32_MAX && (!bytes || std::ssize(*bytes) >= size));
  Buffer& buffer = bindForCopy(name);
  const base::ByteView zeros = bytes || size == 0 ? base::ByteView() : base::allocateZeroed(size);
  glBufferData(GL_ARRAY_BUFFER, size, bytes ? bytes->data() : zeros.data, GL_DYNAMIC_DRAW);
  GLint actualSize = 0;
  glGetBufferParameteriv(GL_ARRAY_BUFFER, GL_BUFFER_SIZE, &actualSize);
  buffer.largestIndices.clear();
  return buffer.size = actualSize;
}

void VertexInput::bufferSubData(GLuint name, int64_t offset, GlBytes bytes) {
  Buffer& buffer = bindForCopy(name);
  require(offset >= 0 && offset + std::ssize(bytes) <= buffer.size);
  glBufferSubData(GL_ARRAY_BUFFER, offset, std::ssize(bytes), bytes.data());
  buffer.largestIndices.clear();
}

void VertexInput::readBuffer(GLuint name, GlBytes bytes) {
  const int64_t size = std::min<int64_t>(bindForCopy(name).size, std::ssize(bytes));
  if (size == 0) return;
  std::memcpy(bytes.data(), MappedCopy(GL_ARRAY_BUFFER, 0, size).data(), size);
}

void VertexInput::bindVertexArray(GLuint name) {
  bound_ = &arrays_.at(name);
  glBindVertexArray(name);
}

void VertexInput::bindElements(GLuint buffer) {
  bound_->elements = bufferOrNull(buffer);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer);
}

void VertexInput::attributePointer(GLuint index, GLuint buffer, GLint size, GLenum type,
                                   bool normalized, GLsizei stride, int64_t offset) {
  require(size >= 1 && size <= 4 && stride >= 0 && stride <= UINT8_MAX && offset >= 0 &&
          (buffer != 0 || offset == 0));
  const int64_t bytes = size * sizeOf(type);
  Attribute& attribute = bound_->attributes.at(index);
  attribute.buffer = bufferOrNull(buffer);
  attribute.offset = offset;
  attribute.size = bytes;
  attribute.stride = stride == 0 ? bytes : stride;
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  glVertexAttribPointer(index, size, type, normalized, stride, asPointer(offset));
}

void VertexInput::enableAttribute(GLuint index, bool enabled) {
  bound_->attributes.at(index).enabled = enabled;
  (enabled ? glEnableVertexAttribArray : glDisableVertexAttribArray)(index);
}

void VertexInput::attributeDivisor(GLuint index, GLuint divisor) {
  bound_->attributes.at(index).divisor = divisor;
  glVertexAttribDivisor(index, divisor);
}

bool VertexInput::linkProgram(GLuint program) {
  callOnLargeStack(glLinkProgram, program);
  if (programParameter(program, GL_LINK_STATUS) == GL_FALSE) return false;
  AttributeSet& inputs = inputsOfPrograms_[program].reset();
  for (GLint index = programParameter(program, GL_ACTIVE_ATTRIBUTES); index-- > 0;) {
    const Variable input = attributeAt(program, index);
    const GLint location = attributeLocation(program, input.name);
    if (location >= 0) inputs |= AttributeSet((1 << columnsOf(input.type)) - 1) << location;
  }
  return true;
}

std::string VertexInput::checkAttributes(int64_t vertices, int64_t instances) const {
  const auto inputs = inputsOfPrograms_.find(integer(GL_CURRENT_PROGRAM));
  if (inputs == inputsOfPrograms_.end()) return "no linked program is in use";
  for (size_t index = 0; index < kAttributes; ++index) {
    const Attribute& attribute = bound_->attributes[index];
    if (!attribute.enabled) continue;
    if (!attribute.buffer)
      return base::concat("attribute ", index, " is enabled but has no buffer");
    if (!inputs->second[index] || vertices == 0 || instances == 0) continue;
    const int64_t last =
        attribute.divisor == 0 ? vertices - 1 : (instances - 1) / attribute.divisor;
    const int64_t needed = attribute.offset + last * attribute.stride + attribute.size;
    if (needed > attribute.buffer->size) {
      return base::concat("attribute ", index, " needs ", needed, " bytes, but its buffer has ",
                          attribute.buffer->size);
    }
  }
  return {};
}

int64_t VertexInput::largestIndex(GLenum type, int64_t offset, GLsizei count) {
  auto& known = bound_->elements->largestIndices;
  if (const auto found = known.find({type, offset, count}); found != known.end()) {
    return found->second;
  }
  const MappedCopy copy(GL_ELEMENT_ARRAY_BUFFER, offset, count * sizeOf(type));
  const void* indices = copy.data();
  const int64_t largest = sizeOf(type) == 1   ? largestOf<GLubyte>(indices, count)
                          : sizeOf(type) == 2 ? largestOf<GLushort>(indices, count)
                                              : largestOf<GLuint>(indices, count);
  if (known.size() == kMaxRememberedRanges) known.clear();
  return known[{type, offset, count}] = largest;
}

std::string VertexInput::drawArrays(GLenum mode, GLint first, GLsizei count, GLsizei instances) {
  require(first >= 0 && count >= 0 && instances >= 0);
  const int64_t vertices = count == 0 ? 0 : int64_t{first} + count;
  if (vertices > INT32_MAX) return "first + count is too large";
  std::string refusal = checkAttributes(vertices, instances);
  if (refusal.empty()) glDrawArraysInstanced(mode, first, count, instances);
  return refusal;
}

std::string VertexInput::drawElements(GLenum mode, GLsizei count, GLenum type, int64_t offset,
                                      GLsizei instances) {
  require(count >= 0 && instances >= 0 && offset >= 0 && offset % sizeOf(type) == 0);
  if (!bound_->elements) return "no ELEMENT_ARRAY_BUFFER is bound";
  if (count == 0 || instances == 0) return checkAttributes(0, 0);
  const int64_t needed = offset + count * sizeOf(type);
  if (needed > bound_->elements->size) {
    return base::concat("the indices need ", needed, " bytes, but their buffer has ",
                        bound_->elements->size);
  }
  std::string refusal = checkAttributes(largestIndex(type, offset, count) + 1, instances);
  if (refusal.empty()) glDrawElementsInstanced(mode, count, type, asPointer(offset), instances);
  return refusal;
}

}  // namespace webcl::graphics::gl
