// Contexts on EGL's surfaceless platform, which needs no display server.

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <stdexcept>

#include "base/companions.h"
#include "base/text.h"
#include "calls.h"

namespace webcl::graphics::gl {
namespace {

[[noreturn]] void fail(std::string_view what) {
  throw std::runtime_error(base::concat(what, " (EGL error ", base::hex(eglGetError()), ")"));
}

GLuint generate(void (*function)(GLsizei, GLuint*)) {
  GLuint name = 0;
  function(1, &name);
  return name;
}

class Context final : public GlContext {
 public:
  explicit Context(EGLDisplay display) : display_(display) {
    constexpr EGLint kAttributes[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    eglBindAPI(EGL_OPENGL_ES_API);
    context_ = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, kAttributes);
    if (context_ == EGL_NO_CONTEXT) fail("the driver gives no OpenGL ES 3.0 context");
  }
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context() override {
    if (eglGetCurrentContext() == context_) {
      eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    }
    eglDestroyContext(display_, context_);
  }

  GlValue call(size_t index, Arguments arguments) override {
    makeCurrent();
    return calls()[index].invoke(input_, arguments);
  }

  uint32_t create(GlKind kind) override {
    makeCurrent();
    GLuint name = 0;
    switch (kind) {
      case GlKind::Buffer:
        input_.addBuffer(name = generate(glGenBuffers));
        return name;
      case GlKind::VertexArray:
        input_.addVertexArray(name = generate(glGenVertexArrays));
        return name;
      case GlKind::Framebuffer:
        return generate(glGenFramebuffers);
      case GlKind::Renderbuffer:
        return generate(glGenRenderbuffers);
      case GlKind::Texture:
        return generate(glGenTextures);
      case GlKind::Program:
        return glCreateProgram();
      case GlKind::VertexShader:
        return glCreateShader(GL_VERTEX_SHADER);
      case GlKind::FragmentShader:
        return glCreateShader(GL_FRAGMENT_SHADER);
    }
    throw std::invalid_argument("unknown kind of object");
  }

  void destroy(GlKind kind, uint32_t name) override {
    makeCurrent();
    switch (kind) {
      case GlKind::Buffer:
        input_.removeBuffer(name);
        return glDeleteBuffers(1, &name);
      case GlKind::VertexArray:
        input_.removeVertexArray(name);
        return glDeleteVertexArrays(1, &name);
      case GlKind::Framebuffer:
        return glDeleteFramebuffers(1, &name);
      case GlKind::Renderbuffer:
        return glDeleteRenderbuffers(1, &name);
      case GlKind::Texture:
        return glDeleteTextures(1, &name);
      case GlKind::Program:
        input_.removeProgram(name);
        return glDeleteProgram(name);
      case GlKind::VertexShader:
      case GlKind::FragmentShader:
        return glDeleteShader(name);
    }
  }

 private:
  // EGL is asked every time, as the application may have contexts of its own on this thread.
  void makeCurrent() {
    if (eglGetCurrentContext() == context_) return;
    if (eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_FALSE) {
      fail("cannot use OpenGL on this thread, which may have a GLX context");
    }
  }

  EGLDisplay display_;
  EGLContext context_;
  VertexInput input_;
};

class Driver final : public Gl {
 public:
  std::vector<std::string> callNames() const override {
    std::vector<std::string> names;
    for (const Call& call : calls()) names.emplace_back(call.name);
    return names;
  }

  // EGL gives the whole process one display, so it is never terminated.
  std::unique_ptr<GlContext> createContext() override {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE) {
      fail("no EGL driver starts; Mesa's is in the packages libegl-mesa0 and libgl1-mesa-dri");
    }
    return std::make_unique<Context>(display);
  }
};

}  // namespace
}  // namespace webcl::graphics::gl

WEBCL_PLUGIN(webcl::graphics::Gl, webcl::graphics::gl::Driver)
