// WebCL 1.0, but for the commands of a queue.

#include "compute/kernel.h"
#include "compute/queue.h"
#include "webcl/apis.h"
#include "webcl/conversions.h"

namespace webcl::bindings {
namespace {

using namespace compute;
using glue::Class;

constexpr Api kApi = Api::Standard;

Ref<Context> contextOfType(Runtime& runtime, std::optional<cl_uint> type) {
  return runtime.createContext(kApi, nullptr, type.value_or(CL_DEVICE_TYPE_DEFAULT));
}

Ref<Context> contextOnPlatform(Runtime& runtime, Platform& platform, std::optional<cl_uint> type) {
  return runtime.createContext(kApi, &platform, type.value_or(CL_DEVICE_TYPE_DEFAULT));
}

Ref<Context> contextOnNoPlatform(Runtime&, v8::Local<v8::Value>, cl_uint) {
  fail(CL_INVALID_PLATFORM, "before a device type there must be a WebCLPlatform");
}

Ref<Context> contextOnDevice(Runtime& runtime, Device& device) {
  return runtime.createContext(kApi, {base::refTo(device)});
}

Ref<Context> contextOnDevices(Runtime& runtime, DeviceList devices) {
  return runtime.createContext(kApi, std::move(devices));
}

// Outside strict mode, old pages call these on `WebCL` as well as on `webcl`.
template <class Define>
void defineRootMethods(const Define& method) {
  method("getPlatforms", &Runtime::platforms);
  method("createContext", contextOfType);
  method("createContext", contextOnNoPlatform);
  method("createContext", contextOnPlatform);
  method("createContext", contextOnDevice);
  method("createContext", contextOnDevices);
  method("getSupportedExtensions", &Runtime::supportedExtensions);
  method("enableExtension", &Runtime::enableExtension);
  method("waitForEvents", &Runtime::waitForEvents);
  method("releaseAll", &Runtime::releaseAll);
}

void defineRoot(const glue::Namespace& exports, Runtime& runtime) {
  auto type = Class<Runtime>::define(exports, "WebCL");
  defineRootMethods([&](std::string_view name, auto function) {
    type.method(name, function);
    if (!runtime.strict()) type.statics().method(name, runtime, function);
  });
  for (glue::Namespace holder : {type.statics(), type.prototype()}) {
    for (const Constant& constant : constants()) {
      if (constant.standard || !runtime.strict()) holder.constant(constant.name, constant.value);
    }
  }
  glue::Namespace(exports).constant("webcl", base::refTo(runtime));
}

Ref<Queue> createQueue(Context& context, Device* device, std::optional<cl_uint> properties) {
  return std::make_shared<Queue>(context, device, properties.value_or(0));
}

Ref<Sampler> createSampler(Context& context, bool normalized, cl_uint addressing, cl_uint filter) {
  return std::make_shared<Sampler>(context, Sampler::Modes{normalized, addressing, filter});
}

Ref<UserEvent> createUserEvent(Context& context) {
  return std::make_shared<UserEvent>(context);
}

std::vector<ImageDescriptor> supportedFormats(Context& context, std::optional<cl_uint> flags) {
  std::vector<ImageDescriptor> descriptors;
  for (const cl_image_format& format :
       Image::supportedFormats(context, flags.value_or(CL_MEM_READ_WRITE), CL_MEM_OBJECT_IMAGE2D)) {
    descriptors.emplace_back().format = format;
  }
  return descriptors;
}

ImageDescriptor describeImage(Image& image) {
  image.requireLive();
  return image.descriptor();
}

// The specification's example asks getInfo for IMAGE_WIDTH, which its table leaves out.
InfoValue imageInfo(Image& image, cl_uint name) {
  const bool aboutImage = name >= CL_IMAGE_FORMAT && name <= CL_IMAGE_DEPTH;
  return aboutImage && !image.runtime().strict() ? image.imageInfo(name) : image.info(kApi, name);
}

std::variant<ImageDescriptor, InfoValue> imageInfoOrDescriptor(Image& image,
                                                               std::optional<cl_uint> name) {
  if (name) return imageInfo(image, *name);
  return describeImage(image);
}

// The Khronos suite passes one device with no array around it.
void buildForDevice(Program& program, Device& device, const std::optional<std::string>& options,
                    std::optional<base::Task> whenFinished) {
  program.build(DeviceList{base::refTo(device)}, options, std::move(whenFinished));
}

void setCallback(Event& event, cl_int status, const glue::Callback& callback) {
  event.setCallback(status, [callback, &event] { callback(&event); });
}

template <class T, class Base = void>
Class<T> defineResource(const glue::Namespace& exports, const std::string& name) {
  return Class<T>::template define<Base>(exports, name)
      .method("getInfo", getInfo<kApi, T>)
      .method("release", &T::release);
}

template <class T>
Class<T> defineExtensible(const glue::Namespace& exports, const std::string& name) {
  return Class<T>::define(exports, name)
      .permanent()
      .method("getInfo", getInfo<kApi, T>)
      .method("getSupportedExtensions", &T::supportedExtensions)
      .method("enableExtension", &T::enableExtension);
}

}  // namespace

void defineStandardApi(const glue::Namespace& exports, Runtime& runtime) {
  defineRoot(exports, runtime);
  defineExtensible<Platform>(exports, "WebCLPlatform").method("getDevices", &Platform::devices);
  defineExtensible<Device>(exports, "WebCLDevice");

  defineResource<Context>(exports, "WebCLContext")
      .method("createBuffer", Buffer::create)
      .method("createCommandQueue", createQueue)
      .method("createImage", Image::create)
      .method("createProgram", Program::create)
      .method("createSampler", createSampler)
      .method("createUserEvent", createUserEvent)
      .method("getSupportedImageFormats", supportedFormats)
      .method("releaseAll", &Context::releaseAll);

  defineResource<Queue>(exports, "WebCLCommandQueue");
  defineCommands(exports.realm());

  defineResource<MemoryObject>(exports, "WebCLMemoryObject");
  Class<Buffer>::define<MemoryObject>(exports, "WebCLBuffer")
      .method("createSubBuffer", &Buffer::createSubBuffer);
  Class<Image>::define<MemoryObject>(exports, "WebCLImage")
      .method("getInfo", imageInfoOrDescriptor);
  defineResource<Sampler>(exports, "WebCLSampler");

  defineResource<Program>(exports, "WebCLProgram")
      .method("getBuildInfo", &Program::buildInfo)
      .method("build", &Program::build)
      .method("build", buildForDevice)
      .method("createKernel", &Program::createKernel)
      .method("createKernelsInProgram", &Program::createKernelsInProgram);

  defineResource<Kernel>(exports, "WebCLKernel")
      .method("getWorkGroupInfo", &Kernel::workGroupInfo)
      .method("getArgInfo", &Kernel::parameter)
      .method("setArg", &Kernel::setArg);

  defineResource<Event>(exports, "WebCLEvent")
      .constructible([] { return std::make_shared<Event>(); })
      .method("getProfilingInfo", &Event::profilingInfo)
      .method("setCallback", setCallback);
  Class<UserEvent>::define<Event>(exports, "WebCLUserEvent")
      .method("setStatus", &UserEvent::setStatus);
}

}  // namespace webcl::bindings
