#include "queries.h"

#include <array>
#include <stdexcept>

namespace webcl::graphics::gl {
namespace {

// Has `get` fill an array with room for the largest value, a matrix, and returns its start.
template <class Element, size_t kCount, class Get, class... Arguments>
std::vector<double> valuesFrom(Get get, Arguments... arguments) {
  std::array<Element, 16> values{};
  get(arguments..., values.data());
  return {values.begin(), values.begin() + kCount};
}

template <class Get, class... Arguments>
GLint integerFrom(Get get, Arguments... arguments) {
  std::array<GLint, 16> values{};
  get(arguments..., values.data());
  return values[0];
}

GLenum boundedParameter(GLenum name) {
  if (name == GL_COMPRESSED_TEXTURE_FORMATS || name == GL_SHADER_BINARY_FORMATS ||
      name == GL_PROGRAM_BINARY_FORMATS) {
    throw std::invalid_argument("the parameter is a list of any length");
  }
  return name;
}

template <class Get>
std::string logFrom(Get get, GLuint object, GLint capacity) {
  std::string log(capacity, '\0');
  GLsizei length = 0;
  get(object, capacity, &length, log.data());
  log.resize(length);
  return log;
}

template <class Get>
Variable variableFrom(Get get, GLuint program, GLuint index, GLenum longestName) {
  const GLint capacity = programParameter(program, longestName);
  Variable variable{.name = std::string(capacity, '\0')};
  GLsizei length = 0;
  get(program, index, capacity, &length, &variable.size, &variable.type, variable.name.data());
  variable.name.resize(length);
  return variable;
}

std::string describe(const Variable& variable) {
  return std::to_string(variable.size) + ' ' + std::to_string(variable.type) + ' ' + variable.name;
}

}  // namespace

GLint integer(GLenum name) {
  return integerFrom(glGetIntegerv, boundedParameter(name));
}

std::vector<double> floats(GLenum name) {
  return valuesFrom<GLfloat, 4>(glGetFloatv, boundedParameter(name));
}

std::vector<double> integers(GLenum name) {
  return valuesFrom<GLint, 4>(glGetIntegerv, boundedParameter(name));
}

std::string text(GLenum name) {
  const GLubyte* value = glGetString(name);
  return value == nullptr ? "" : reinterpret_cast<const char*>(value);
}

GLint shaderParameter(GLuint shader, GLenum name) {
  return integerFrom(glGetShaderiv, shader, name);
}

GLint programParameter(GLuint program, GLenum name) {
  return integerFrom(glGetProgramiv, program, name);
}

GLint renderbufferParameter(GLenum name) {
  return integerFrom(glGetRenderbufferParameteriv, GL_RENDERBUFFER, name);
}

std::string shaderLog(GLuint shader) {
  return logFrom(glGetShaderInfoLog, shader, shaderParameter(shader, GL_INFO_LOG_LENGTH));
}

std::string programLog(GLuint program) {
  return logFrom(glGetProgramInfoLog, program, programParameter(program, GL_INFO_LOG_LENGTH));
}

Variable attributeAt(GLuint program, GLuint index) {
  return variableFrom(glGetActiveAttrib, program, index, GL_ACTIVE_ATTRIBUTE_MAX_LENGTH);
}

std::string activeAttribute(GLuint program, GLuint index) {
  return describe(attributeAt(program, index));
}

std::string activeUniform(GLuint program, GLuint index) {
  return describe(variableFrom(glGetActiveUniform, program, index, GL_ACTIVE_UNIFORM_MAX_LENGTH));
}

GLint attributeLocation(GLuint program, const std::string& name) {
  return glGetAttribLocation(program, name.c_str());
}

GLint uniformLocation(GLuint program, const std::string& name) {
  return glGetUniformLocation(program, name.c_str());
}

std::vector<double> uniformFloats(GLuint program, GLint location) {
  return valuesFrom<GLfloat, 16>(glGetUniformfv, program, location);
}

std::vector<double> uniformIntegers(GLuint program, GLint location) {
  return valuesFrom<GLint, 16>(glGetUniformiv, program, location);
}

}  // namespace webcl::graphics::gl
