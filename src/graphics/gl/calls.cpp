#include "calls.h"

#include <algorithm>
#include <cmath>
#include <type_traits>
#include <utility>

#include "large_stack.h"
#include "pixels.h"
#include "queries.h"

namespace webcl::graphics::gl {
namespace {

// A pointer has no conversion, so a GL function that takes one cannot enter the table unwrapped.
template <class T>
decltype(auto) convert(const GlValue& value) {
  if constexpr (std::is_floating_point_v<T>) {
    return static_cast<T>(std::get<double>(value));
  } else if constexpr (std::is_integral_v<T>) {
    constexpr double kLargest = 0x1p53;
    const double number = std::get<double>(value);
    return static_cast<T>(
        std::isnan(number) ? 0 : static_cast<int64_t>(std::clamp(number, -kLargest, kLargest)));
  } else if constexpr (std::is_same_v<T, std::optional<GlBytes>>) {
    return std::holds_alternative<std::monostate>(value) ? T() : T(std::get<GlBytes>(value));
  } else {
    return std::get<T>(value);
  }
}

template <class Result, class... Parameters, class Body, size_t... kIndex>
GlValue apply(const Body& body, [[maybe_unused]] Arguments values, std::index_sequence<kIndex...>) {
  static_assert(sizeof...(Parameters) <= GlContext::kMaxArguments);
  const auto call = [&] { return body(convert<std::decay_t<Parameters>>(values[kIndex])...); };
  if constexpr (std::is_void_v<Result>) {
    call();
    return {};
  } else if constexpr (std::is_arithmetic_v<Result>) {
    return static_cast<double>(call());
  } else {
    return call();
  }
}

template <class Result, class... Parameters>
GlValue invoke(Result (*function)(Parameters...), VertexInput&, Arguments values) {
  return apply<Result, Parameters...>(function, values, std::index_sequence_for<Parameters...>());
}

template <class Result, class... Parameters>
GlValue invoke(Result (VertexInput::*method)(Parameters...), VertexInput& input, Arguments values) {
  return apply<Result, Parameters...>(
      [&](auto... converted) { return (input.*method)(converted...); }, values,
      std::index_sequence_for<Parameters...>());
}

template <auto kFunction>
GlValue entry(VertexInput& input, Arguments values) {
  return gl::invoke(kFunction, input, values);
}

// glUniform3fv and its like, with the count taken from the bytes.
template <auto kFunction, class Element, size_t kWidth>
void uniformVectors(GLint location, GlBytes bytes) {
  kFunction(location, static_cast<GLsizei>(bytes.size() / (kWidth * sizeof(Element))),
            reinterpret_cast<const Element*>(bytes.data()));
}

template <auto kFunction, size_t kSide>
void uniformMatrices(GLint location, GlBytes bytes) {
  kFunction(location, static_cast<GLsizei>(bytes.size() / (kSide * kSide * sizeof(GLfloat))),
            GL_FALSE, reinterpret_cast<const GLfloat*>(bytes.data()));
}

void shaderSource(GLuint shader, const std::string& source) {
  const char* text = source.c_str();
  glShaderSource(shader, 1, &text, nullptr);
}

void compileShader(GLuint shader) {
  callOnLargeStack(glCompileShader, shader);
}

void bindAttribLocation(GLuint program, GLuint index, const std::string& name) {
  glBindAttribLocation(program, index, name.c_str());
}

void drawBuffers(GlBytes buffers) {
  glDrawBuffers(static_cast<GLsizei>(buffers.size() / sizeof(GLenum)),
                reinterpret_cast<const GLenum*>(buffers.data()));
}

// clang-format off
#define CALL(function) {#function, entry<function>}
#define TRACKED(method) {#method, entry<&VertexInput::method>}
#define UNIFORMS(width)                                                                     \
  CALL(glUniform##width##f), CALL(glUniform##width##i),                                 \
  {"uniform" #width "fv", entry<uniformVectors<glUniform##width##fv, GLfloat, width>>},     \
  {"uniform" #width "iv", entry<uniformVectors<glUniform##width##iv, GLint, width>>}
#define MATRICES(side) \
  {"uniformMatrix" #side "fv", entry<uniformMatrices<glUniformMatrix##side##fv, side>>}

constexpr Call kCalls[] = {
    CALL(glActiveTexture), CALL(glAttachShader), CALL(glBindFramebuffer),
    CALL(glBindRenderbuffer), CALL(glBindTexture), CALL(glBlendColor),
    CALL(glBlendEquationSeparate), CALL(glBlendFuncSeparate), CALL(glBlitFramebuffer),
    CALL(glCheckFramebufferStatus), CALL(glClear), CALL(glClearColor), CALL(glClearDepthf),
    CALL(glClearStencil), CALL(glColorMask),
    CALL(glCopyTexSubImage2D), CALL(glCullFace), CALL(glDepthFunc), CALL(glDepthMask),
    CALL(glDepthRangef), CALL(glDetachShader), CALL(glDisable), CALL(glEnable),
    CALL(glFinish), CALL(glFlush), CALL(glFramebufferRenderbuffer),
    CALL(glFramebufferTexture2D), CALL(glFrontFace), CALL(glGenerateMipmap),
    CALL(glGetError), CALL(glHint), CALL(glIsEnabled), CALL(glLineWidth),
    CALL(glPolygonOffset), CALL(glRenderbufferStorage), CALL(glSampleCoverage),
    CALL(glScissor), CALL(glStencilFuncSeparate), CALL(glStencilMaskSeparate),
    CALL(glStencilOpSeparate), CALL(glTexParameterf), CALL(glTexParameteri),
    CALL(glUseProgram), CALL(glValidateProgram), CALL(glVertexAttrib4f), CALL(glViewport),

    UNIFORMS(1), UNIFORMS(2), UNIFORMS(3), UNIFORMS(4), MATRICES(2), MATRICES(3), MATRICES(4),

    CALL(shaderSource), CALL(compileShader), CALL(bindAttribLocation), CALL(drawBuffers),
    CALL(texImage), CALL(texSubImage), CALL(readPixels), CALL(resetFramebuffer),
    CALL(floats), CALL(integers), CALL(text), CALL(shaderParameter),
    CALL(programParameter), CALL(renderbufferParameter), CALL(shaderLog),
    CALL(programLog), CALL(activeAttribute), CALL(activeUniform),
    CALL(attributeLocation), CALL(uniformLocation), CALL(uniformFloats),
    CALL(uniformIntegers),

    TRACKED(bufferData), TRACKED(bufferSubData), TRACKED(readBuffer), TRACKED(bindVertexArray),
    TRACKED(bindElements), TRACKED(attributePointer), TRACKED(enableAttribute),
    TRACKED(attributeDivisor), TRACKED(linkProgram), TRACKED(drawArrays), TRACKED(drawElements),
};
// clang-format on

}  // namespace

std::span<const Call> calls() {
  return kCalls;
}

}  // namespace webcl::graphics::gl
