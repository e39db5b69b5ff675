#pragma once

// OpenGL ES 3.0 as a table of calls, none of which can be made to touch memory that it was not
// given, whatever its arguments. The rules of WebGL are in js/webgl.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace webcl::graphics {

using GlBytes = std::span<std::byte>;
using GlValue = std::variant<std::monostate, double, std::string, GlBytes, std::vector<double>>;

// In the order of `Kind` in js/webgl/objects.ts.
enum class GlKind : uint8_t {
  Buffer,
  Framebuffer,
  Program,
  Renderbuffer,
  Texture,
  VertexArray,
  VertexShader,
  FragmentShader,
};

// For one thread. Each method makes it that thread's current context, and leaves it so.
class GlContext {
 public:
  static constexpr size_t kMaxArguments = 10;

  virtual ~GlContext() = default;

  // `index` is a position in Gl::callNames().
  virtual GlValue call(size_t index, std::span<const GlValue, kMaxArguments> arguments) = 0;
  virtual uint32_t create(GlKind kind) = 0;
  virtual void destroy(GlKind kind, uint32_t name) = 0;
};

// The plug-in "gl".
class Gl {
 public:
  virtual std::vector<std::string> callNames() const = 0;
  // Throws std::runtime_error, which names the cause.
  virtual std::unique_ptr<GlContext> createContext() = 0;

 protected:
  ~Gl() = default;
};

}  // namespace webcl::graphics
