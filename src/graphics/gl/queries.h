#pragma once

// GL's queries, which return what GL writes through a pointer.

#include <GLES3/gl3.h>

#include <string>
#include <vector>

namespace webcl::graphics::gl {

GLint integer(GLenum name);
// The first four values.
std::vector<double> floats(GLenum name);
std::vector<double> integers(GLenum name);
std::string text(GLenum name);

GLint shaderParameter(GLuint shader, GLenum name);
GLint programParameter(GLuint program, GLenum name);
GLint renderbufferParameter(GLenum name);
std::string shaderLog(GLuint shader);
std::string programLog(GLuint program);

struct Variable {
  GLint size = 0;
  GLenum type = 0;
  std::string name;
};
Variable attributeAt(GLuint program, GLuint index);

// The size, the type and the name, with spaces between.
std::string activeAttribute(GLuint program, GLuint index);
std::string activeUniform(GLuint program, GLuint index);
GLint attributeLocation(GLuint program, const std::string& name);
GLint uniformLocation(GLuint program, const std::string& name);

// Sixteen values, of which the uniform's own come first.
std::vector<double> uniformFloats(GLuint program, GLint location);
std::vector<double> uniformIntegers(GLuint program, GLint location);

}  // namespace webcl::graphics::gl
