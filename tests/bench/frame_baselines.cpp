#include "frame_baselines.h"

#include <CL/cl.h>
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES2/gl2.h>
#include <dlfcn.h>

#include <array>
#include <cstring>
#include <memory>
#include <stdexcept>
#include <vector>

namespace webcl::bench {
namespace {

constexpr size_t kFrameBytes = size_t{4} * kFrameSide * kFrameSide;

void require(bool holds, const char* step) {
  if (!holds) throw std::runtime_error(std::string("the baseline failed to ") + step);
}

// GL is loaded late, so that the other benchmarks run without it in the process.
void* glFunction(const char* name) {
  static void* const kLibrary = dlopen("libEGL.so.1", RTLD_LAZY);
  require(kLibrary != nullptr, "load EGL");
  static const auto kFind =
      reinterpret_cast<void* (*)(const char*)>(dlsym(kLibrary, "eglGetProcAddress"));
  return kFind(name);
}
#define GL(name) reinterpret_cast<decltype(&name)>(glFunction(#name))

cl_device_id findDevice(const std::string& wanted) {
  std::array<cl_platform_id, 16> platforms{};
  clGetPlatformIDs(platforms.size(), platforms.data(), nullptr);
  for (cl_platform_id platform : platforms) {
    std::array<cl_device_id, 16> devices{};
    if (platform == nullptr) break;
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, devices.size(), devices.data(), nullptr);
    for (cl_device_id device : devices) {
      std::array<char, 256> name{};
      if (device == nullptr) break;
      clGetDeviceInfo(device, CL_DEVICE_NAME, name.size(), name.data(), nullptr);
      if (name.data() == wanted) return device;
    }
  }
  throw std::runtime_error("the baseline finds no device named " + wanted);
}

template <class T>
std::shared_ptr<T> owned(T* object, cl_int (*release)(T*)) {
  require(object != nullptr, "make an OpenCL object");
  return {object, release};
}

void useBlitProgram() {
  const GLuint program = GL(glCreateProgram)();
  for (const auto& [type, source] : {std::pair(GL_VERTEX_SHADER, kBlitVertexShader),
                                     std::pair(GL_FRAGMENT_SHADER, kBlitFragmentShader)}) {
    const GLuint shader = GL(glCreateShader)(type);
    GL(glShaderSource)(shader, 1, &source, nullptr);
    GL(glCompileShader)(shader);
    GL(glAttachShader)(program, shader);
  }
  GL(glLinkProgram)(program);
  GL(glUseProgram)(program);
}

GLuint bindNewTexture() {
  const std::vector<uint8_t> pixels(kFrameBytes, 255);
  GLuint texture = 0;
  GL(glGenTextures)(1, &texture);
  GL(glBindTexture)(GL_TEXTURE_2D, texture);
  GL(glTexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  GL(glTexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  GL(glTexImage2D)
  (GL_TEXTURE_2D, 0, GL_RGBA, kFrameSide, kFrameSide, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
  return texture;
}

void prepareBlit() {
  GLuint framebuffer = 0;
  GL(glGenFramebuffers)(1, &framebuffer);
  GL(glBindFramebuffer)(GL_FRAMEBUFFER, framebuffer);
  GL(glFramebufferTexture2D)
  (GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, bindNewTexture(), 0);
  GL(glViewport)(0, 0, kFrameSide, kFrameSide);
  bindNewTexture();
  useBlitProgram();
  constexpr std::array<GLfloat, 8> kCorners{0, 0, 1, 0, 0, 1, 1, 1};
  GLuint corners = 0;
  GL(glGenBuffers)(1, &corners);
  GL(glBindBuffer)(GL_ARRAY_BUFFER, corners);
  GL(glBufferData)(GL_ARRAY_BUFFER, sizeof kCorners, kCorners.data(), GL_STATIC_DRAW);
  GL(glVertexAttribPointer)(0, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
  GL(glEnableVertexAttribArray)(0);
}

// Makes a context current for a while, and then gives the host's its place back.
class Current {
 public:
  Current(EGLDisplay display, EGLContext context) : display_(display) {
    require(makeCurrent_(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context), "use GL");
  }
  Current(const Current&) = delete;
  Current& operator=(const Current&) = delete;
  ~Current() { makeCurrent_(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, earlier_); }

 private:
  decltype(&eglMakeCurrent) makeCurrent_ = GL(eglMakeCurrent);
  EGLDisplay display_;
  EGLContext earlier_ = GL(eglGetCurrentContext)();
};

}  // namespace

Frames readAndCopy(const std::string& deviceName) {
  cl_device_id device = findDevice(deviceName);
  std::vector<uint8_t> frame(kFrameBytes, 255);
  const auto context =
      owned(clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr), clReleaseContext);
  const auto queue =
      owned(clCreateCommandQueue(context.get(), device, 0, nullptr), clReleaseCommandQueue);
  const auto buffer =
      owned(clCreateBuffer(context.get(), CL_MEM_COPY_HOST_PTR, kFrameBytes, frame.data(), nullptr),
            clReleaseMemObject);
  return [queue, buffer, frame, copy = frame](int count) mutable {
    for (int done = 0; done < count; ++done) {
      require(clEnqueueReadBuffer(queue.get(), buffer.get(), CL_TRUE, 0, kFrameBytes, frame.data(),
                                  0, nullptr, nullptr) == CL_SUCCESS,
              "read a frame");
      std::memcpy(copy.data(), frame.data(), kFrameBytes);
    }
  };
}

Frames drawTexture() {
  EGLDisplay display = GL(eglGetPlatformDisplay)(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  require(GL(eglInitialize)(display, nullptr, nullptr) && GL(eglBindAPI)(EGL_OPENGL_ES_API),
          "start EGL");
  constexpr std::array<EGLint, 3> kAttributes{EGL_CONTEXT_CLIENT_VERSION, 2, EGL_NONE};
  const std::shared_ptr<void> context(
      GL(eglCreateContext)(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, kAttributes.data()),
      [display](EGLContext made) {
        GL(eglDestroyContext)
        (display, made);
      });
  const Current preparing(display, context.get());
  prepareBlit();
  return [display, context](int count) {
    const Current drawing(display, context.get());
    const auto drawArrays = GL(glDrawArrays);
    const auto finish = GL(glFinish);
    for (int done = 0; done < count; ++done) {
      drawArrays(GL_TRIANGLE_STRIP, 0, 4);
      finish();
    }
    require(GL(glGetError)() == GL_NO_ERROR, "draw");
  };
}

}  // namespace webcl::bench
