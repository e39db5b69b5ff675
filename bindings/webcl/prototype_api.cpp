// The names and forms of the 2011 prototype, on the classes of WebCL 1.0.

#include "compute/launch.h"
#include "compute/transfers.h"
#include "webcl/apis.h"
#include "webcl/conversions.h"
#include "webcl/data_objects.h"
#include "webcl/type_tags.h"

namespace webcl::bindings {
namespace {

using namespace compute;
using glue::Class;

constexpr Api kApi = Api::Prototype;

// A context's properties: [CL_CONTEXT_PLATFORM, platform], or nothing.
struct Properties {
  Ref<Platform> platform;
};

// The second argument of createSubBuffer: {origin, size}.
struct Region {
  Size origin;
  Size size;
};

// A launch's offset or local size, for which some pages write 0 and mean none.
struct LaunchList {
  std::optional<Coordinates> list;
};

// The kernel of a launch in the drafts' form, in which no number of dimensions follows it.
struct DraftKernel {
  Kernel& kernel;
};

}  // namespace
}  // namespace webcl::bindings

namespace webcl::glue {

template <>
struct Convert<bindings::DraftKernel> {
  // Every launch asks, so the test that the usual form fails is first.
  static bool matches(const Argument& argument) {
    const Argument next = argument.part(argument.call.info[1]);
    return !next.value->IsNumber() && Convert<std::optional<compute::Coordinates>>::matches(next);
  }
  static bindings::DraftKernel from(const Argument& argument) {
    return {Convert<compute::Kernel>::from(argument)};
  }
};

template <>
struct Convert<bindings::Properties> {
  static bool matches(const Argument& argument) {
    return argument.value->IsNullOrUndefined() || argument.value->IsArray();
  }
  static bindings::Properties from(const Argument& argument) {
    if (argument.value->IsNullOrUndefined()) return {};
    const Sequence list(argument);
    bindings::Properties properties;
    for (uint32_t index = 0; index < list.length(); index += 2) {
      const int64_t name = list[index].toInteger();
      if (name == 0 && index + 1 == list.length()) break;  // the closing zero of C
      if (name != CL_CONTEXT_PLATFORM) {
        compute::fail(CL_INVALID_PROPERTY, "properties[", index, "] must be CL_CONTEXT_PLATFORM");
      }
      const Argument value = list[index + 1];
      properties.platform = Convert<Ref<compute::Platform>>::from(value);
      // It is undefined where the page took platforms[0] of none, and then the cause is told later.
      if (!properties.platform && !value.value->IsUndefined()) {
        compute::fail(CL_INVALID_PLATFORM, "properties[", index + 1, "] must be a platform, not ",
                      describe(value.isolate(), value.value));
      }
    }
    return properties;
  }
};

template <>
struct Convert<bindings::Region> {
  static bool matches(const Argument& argument) { return argument.value->IsObject(); }
  static bindings::Region from(const Argument& argument) {
    return {argument.member("origin").toInteger(), argument.member("size").toInteger()};
  }
};

template <>
struct Convert<bindings::LaunchList> {
  using List = Convert<std::optional<compute::Coordinates>>;
  static constexpr bool kOptional = true;
  static bool matches(const Argument& argument) {
    return List::matches(argument) || isZero(argument);
  }
  static bindings::LaunchList from(const Argument& argument) {
    return {isZero(argument) ? std::nullopt : List::from(argument)};
  }
  static bool isZero(const Argument& argument) {
    return argument.value->IsNumber() && argument.toNumber() == 0;
  }
};

}  // namespace webcl::glue

namespace webcl::bindings {
namespace {

Ref<Context> contextFromType(Runtime& runtime, const Properties& properties,
                             std::optional<cl_uint> type) {
  return runtime.createContext(kApi, properties.platform.get(),
                               type.value_or(CL_DEVICE_TYPE_DEFAULT));
}

Ref<Context> contextOnDevices(Runtime& runtime, const Properties& properties, DeviceList devices) {
  if (properties.platform && !devices.empty() && devices[0] &&
      &devices[0]->platform() != properties.platform.get()) {
    fail(CL_INVALID_DEVICE, devices[0]->name(), " is not on the platform in the properties");
  }
  return runtime.createContext(kApi, std::move(devices));
}

// In OpenCL too this is only a hint, and we have no compiler of our own to unload.
void unloadCompiler(Runtime&) {}

Ref<Image> createImage2D(Context& context, cl_uint flags, const PrototypeFormat& format, Size width,
                         Size height, std::optional<Size> rowPitch,
                         std::optional<HostView> contents) {
  return Image::create(context, flags,
                       {format.format, width, height, rowPitch.value_or(0), std::nullopt, 0},
                       std::move(contents));
}

Ref<Image> createImage3D(Context& context, cl_uint flags, const PrototypeFormat& format, Size width,
                         Size height, Size depth, std::optional<Size> rowPitch,
                         std::optional<Size> slicePitch, std::optional<HostView> contents) {
  return Image::create(
      context, flags,
      {format.format, width, height, rowPitch.value_or(0), depth, slicePitch.value_or(0)},
      std::move(contents));
}

std::vector<PrototypeFormat> supportedFormats(Context& context, std::optional<cl_uint> flags,
                                              cl_uint type) {
  std::vector<PrototypeFormat> formats;
  for (const cl_image_format& format : Image::supportedFormats(context, flags.value_or(0), type)) {
    formats.push_back({format});
  }
  return formats;
}

Ref<Buffer> createSubBuffer(Buffer& buffer, std::optional<cl_uint> flags, const Region& region) {
  return buffer.createSubBuffer(flags.value_or(0), region.origin, region.size);
}

Ref<Buffer> createSubBufferOfImage(MemoryObject& memory) {
  return base::refTo(memory.asBuffer());
}

InfoValue imageInfo(MemoryObject& memory, cl_uint name) {
  return memory.asImage().imageInfo(name);
}

void buildProgram(Program& program, const std::optional<DeviceList>& devices,
                  const std::optional<std::string>& options) {
  program.build(devices, options, std::nullopt);
}

void setKernelArg(Kernel& kernel, Size index, ArgumentValue value, std::optional<int32_t> tag) {
  if (tag) value = applyTypeTag(std::move(value), *tag);
  kernel.setArg(index, value);
}

void setUserEventStatus(Event& event, cl_int status) {
  auto* userEvent = dynamic_cast<UserEvent*>(&event);
  if (userEvent == nullptr) fail(CL_INVALID_EVENT, "this is not a user event");
  userEvent->setStatus(status);
}

Enqueued launch(Queue& queue, Kernel& kernel, Size dimensions, const LaunchList& offset,
                const Coordinates& global, const LaunchList& local, const WaitList& after,
                Event* event) {
  return enqueueNDRangeKernel(queue, kernel, dimensions, offset.list, global, local.list, after,
                              event);
}

Enqueued draftLaunch(Queue& queue, const DraftKernel& draft, const LaunchList& offset,
                     const Coordinates& global, const LaunchList& local, const WaitList& after,
                     Event* event) {
  return launch(queue, draft.kernel, static_cast<Size>(global.length), offset, global, local, after,
                event);
}

void refuseMapping(Queue&) {
  fail(CL_INVALID_OPERATION, "the 2011 API declared mapping and never had it; use a transfer");
}

void defineRoot(glue::Realm& realm, Runtime& runtime) {
  const Class<Runtime> type(realm);
  const v8::Local<v8::Object> typeTags = makeTypeTags(realm);
  // The last release that had this API.
  const std::vector<std::variant<double, std::string>> version{1.0, 0.0, 3.0, "2012-09-07"};
  for (glue::Namespace holder : {type.statics(), type.prototype()}) {
    holder.method("getPlatformIDs", runtime, &Runtime::platforms)
        .method("createContext", runtime, contextOnDevices)
        .method("createContextFromType", runtime, contextFromType)
        .method("unloadCompiler", runtime, unloadCompiler)
        .constant("types", typeTags)
        .constant("version", version);
    for (const Constant& constant : constants()) {
      holder.constant(base::concat("CL_", constant.name), constant.value);
    }
  }
  defineDataObjects(runtime, {type.statics(), type.prototype()});
}

template <class T>
Class<T> reopenResource(glue::Realm& realm, std::string_view infoName) {
  return Class<T>(realm)
      .method(infoName, getInfo<kApi, T>)
      .method("releaseCLResources", &T::release);
}

}  // namespace

void definePrototypeApi(glue::Realm& realm, Runtime& runtime) {
  defineRoot(realm, runtime);
  Class<Platform>(realm)
      .method("getPlatformInfo", getInfo<kApi, Platform>)
      .method("getDeviceIDs", &Platform::devices);
  Class<Device>(realm).method("getDeviceInfo", getInfo<kApi, Device>);

  reopenResource<Context>(realm, "getContextInfo")
      .method("createProgramWithSource", Program::create)
      .method("createImage2D", createImage2D)
      .method("createImage3D", createImage3D)
      .method("getSupportedImageFormats", supportedFormats);

  reopenResource<Queue>(realm, "getCommandQueueInfo")
      .replaceMethod("enqueueNDRangeKernel", launch)
      .method("enqueueNDRangeKernel", draftLaunch)
      .method("enqueueTask", enqueueTask)
      .method("enqueueReadImage", Read::slicedImage)
      .method("enqueueWriteImage", Write::slicedImage)
      .method("enqueueMapBuffer", refuseMapping)
      .method("enqueueMapImage", refuseMapping)
      .method("enqueueUnmapMemObject", refuseMapping);

  reopenResource<MemoryObject>(realm, "getMemObjectInfo")
      .method("getImageInfo", imageInfo)
      .method("createSubBuffer", createSubBufferOfImage);
  Class<Buffer>(realm).method("createSubBuffer", createSubBuffer);
  reopenResource<Sampler>(realm, "getSamplerInfo");

  reopenResource<Program>(realm, "getProgramInfo")
      .method("buildProgram", buildProgram)
      .method("getProgramBuildInfo", &Program::buildInfo);

  reopenResource<Kernel>(realm, "getKernelInfo")
      .method("setKernelArg", setKernelArg)
      .method("setKernelArgLocal", &Kernel::setLocalArg)
      .method("getKernelWorkGroupInfo", &Kernel::workGroupInfo);

  reopenResource<Event>(realm, "getEventInfo")
      .method("getEventProfilingInfo", &Event::profilingInfo)
      .method("setUserEventStatus", setUserEventStatus);
}

}  // namespace webcl::bindings
