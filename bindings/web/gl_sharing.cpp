// KHR_gl_sharing, by copying. This is WebCL's half; js/webgl/sharing.ts knows the GL objects.

#include "web/gl_sharing.h"

#include <CL/cl_gl.h>

#include "compute/transfers.h"
#include "glue/v8_compat.h"
#include "web/extension_methods.h"
#include "webcl/conversions.h"

namespace webcl::web {
namespace {

struct RenderingContext {
  v8::Local<v8::Value> value;
};

}  // namespace
}  // namespace webcl::web

// This only chooses the overload. js/webgl then tells a real context from a lookalike.
template <>
struct webcl::glue::Convert<webcl::web::RenderingContext> {
  static bool matches(const Argument& argument) {
    return argument.value->IsObject() &&
           toUtf8(argument.isolate(), argument.value.As<v8::Object>()->GetConstructorName()) ==
               "WebGLRenderingContext";
  }
  static web::RenderingContext from(const Argument& argument) { return {argument.value}; }
};

namespace webcl::web {
namespace {

using namespace compute;
using Value = v8::Local<v8::Value>;
using MemoryList = std::vector<Ref<MemoryObject>>;

constexpr std::string_view kExtension = "KHR_gl_sharing";

// clang-format off
#define CONSTANT(name) {#name, CL_##name}
constexpr std::pair<std::string_view, cl_int> kConstants[] = {
    CONSTANT(INVALID_GL_OBJECT), CONSTANT(INVALID_MIP_LEVEL),
    CONSTANT(INVALID_GL_SHAREGROUP_REFERENCE_KHR), CONSTANT(COMMAND_ACQUIRE_GL_OBJECTS),
    CONSTANT(COMMAND_RELEASE_GL_OBJECTS), CONSTANT(GL_OBJECT_BUFFER), CONSTANT(GL_OBJECT_TEXTURE2D),
    CONSTANT(GL_OBJECT_RENDERBUFFER), CONSTANT(GL_TEXTURE_TARGET), CONSTANT(GL_MIPMAP_LEVEL),
};
// clang-format on

// The end of an enqueueReleaseGLObjects, for which GL waits before its next call.
class GlRelease final : public base::Scriptable {
 public:
  GlRelease(Runtime& runtime, Ref<Command> command)
      : runtime_(runtime), command_(std::move(command)) {}

  bool isHeld() const { return command_->held(); }
  // Returns whether the bytes have arrived.
  bool wait() {
    if (command_->held()) return false;
    runtime_.completions().wait(*command_);
    return !command_->failed();
  }

 private:
  Runtime& runtime_;
  Ref<Command> command_;
};

// What bufferData and bufferSubData give to a GL buffer goes to its WebCL buffers at once, as it
// would if they shared memory. Returns false if this one is released.
bool writeThrough(Buffer& buffer, int64_t offset, const base::ByteView& bytes) {
  if (buffer.released() || buffer.context().released()) return false;
  if (offset < 0 || static_cast<size_t>(offset) >= buffer.size() || bytes.size == 0) return true;
  const size_t size = std::min(bytes.size, buffer.size() - offset);
  const Ref<Command> command =
      makeCommand(CL_COMMAND_WRITE_BUFFER, [=, handle = buffer.handle()](const Submission& submit) {
        submit(submit.driver.clEnqueueWriteBuffer, handle.get(), CL_FALSE, offset, size,
               bytes.data);
      });
  command->hostMemory = bytes.owner;
  command->interest = Command::Interest::Certain;
  buffer.context().serviceQueue().enqueue(command);
  buffer.runtime().completions().wait(*command);
  return true;
}

// Calls js/webgl/sharing.ts, whose functions return a refusal in place of throwing it.
template <class... Arguments>
Value askGl(const Services& services, std::string_view name, const Arguments&... arguments) {
  glue::Realm& realm = services.realm;
  v8::Isolate* isolate = realm.isolate();
  const Value function = glue::getProperty(isolate, services.loadBundle("webgl"), name);
  std::array<Value, sizeof...(Arguments)> values{glue::toScript(realm, arguments)...};
  const Value result = glue::checked(function.As<v8::Function>()->Call(
      realm.context(), v8::Undefined(isolate), values.size(), values.data()));
  if (!result->IsArray()) return result;
  const auto part = [&](uint32_t index) {
    return glue::checked(result.As<v8::Array>()->Get(realm.context(), index));
  };
  const cl_int code = glue::checked(part(0)->Int32Value(realm.context()));
  fail(code, glue::toText(isolate, part(1)));
}

void requireEnabled(const Context& context) {
  if (!context.runtime().strict()) return;
  for (const Ref<Device>& device : context.devices()) {
    if (!device->isEnabled(kExtension)) {
      fail(kExtensionNotEnabled, "call enableExtension(\"", kExtension, "\") first");
    }
  }
}

Ref<Context> share(const Services& services, RenderingContext gl, Ref<Context> context) {
  requireEnabled(*context);
  askGl(services, "shareContext", context, gl.value);
  return context;
}

Ref<Context> contextOfType(const Services& services, RenderingContext gl,
                           std::optional<cl_uint> type) {
  const bool anyType = !type || *type == CL_DEVICE_TYPE_ALL;
  return share(services, gl,
               services.runtime.createContext(Api::Standard, nullptr,
                                              anyType ? CL_DEVICE_TYPE_DEFAULT : *type));
}

Ref<Context> contextOnPlatform(const Services& services, RenderingContext gl, Platform& platform,
                               std::optional<cl_uint> type) {
  return share(services, gl,
               services.runtime.createContext(Api::Standard, &platform,
                                              type.value_or(CL_DEVICE_TYPE_DEFAULT)));
}

Ref<Context> contextOnDevices(const Services& services, RenderingContext gl, DeviceList devices) {
  return share(services, gl, services.runtime.createContext(Api::Standard, std::move(devices)));
}

Ref<Context> contextOnDevice(const Services& services, RenderingContext gl, Device& device) {
  return contextOnDevices(services, gl, {base::refTo(device)});
}

Value glContextOf(const Services& services, Context& context) {
  requireEnabled(context);
  context.requireLive();
  return askGl(services, "glContextOf", base::refTo(context));
}

// Copies in what GL has changed since the two last agreed.
void copyFromGl(const Services& services, Queue& queue, const Ref<MemoryObject>& memory,
                const WaitList& after) {
  if (!askGl(services, "isBehindGl", memory)->IsTrue()) return;
  const HostView bytes{base::allocateZeroed(memory->size())};
  askGl(services, "readFromGl", memory, static_cast<const base::ByteView&>(bytes));
  const Triple& extent = memory->asImage().extent();
  const Coordinates region{{static_cast<Size>(extent[0]), static_cast<Size>(extent[1])}, 2};
  Write::image(queue, *memory, false, {{}, 2}, region, 0, bytes, after, nullptr);
}

// Of an array that js/webgl has made, and so covers all of its buffer.
HostView bytesOf(Value array) {
  const auto store =
      array->IsUint8Array() ? array.As<v8::Uint8Array>()->Buffer()->GetBackingStore() : nullptr;
  if (!store || glue::compat::canShrink(*store)) {
    throw glue::TypeError("the global Uint8Array has been replaced");
  }
  return {{store, static_cast<std::byte*>(store->Data()), store->ByteLength()}};
}

void copyOut(Queue& queue, MemoryObject& memory, const HostView& bytes, const WaitList& after) {
  if (memory.type() == CL_MEM_OBJECT_BUFFER) {
    Read::buffer(queue, memory, false, 0, static_cast<Size>(memory.size()), bytes, after, nullptr);
  } else {
    const Triple& extent = memory.asImage().extent();
    const Coordinates region{{static_cast<Size>(extent[0]), static_cast<Size>(extent[1])}, 2};
    Read::image(queue, memory, false, {{}, 2}, region, 0, bytes, after, nullptr);
  }
}

Ref<MemoryObject> createFromGl(const Services& services, Context& context, cl_uint flags,
                               cl_uint type, Value object, cl_uint target = 0, cl_int level = 0) {
  requireEnabled(context);
  context.requireLive();
  const auto access = static_cast<cl_uint>(accessOf(flags, services.runtime.strict()));
  const auto link =
      askGl(services, "linkTo", base::refTo(context), type, object, target, level).As<v8::Object>();
  const auto measure = [&](std::string_view name) {
    const Value value = glue::getProperty(services.realm.isolate(), link, name);
    return glue::checked(value->IntegerValue(services.realm.context()));
  };
  const HostView contents{base::allocateZeroed(measure("byteLength"))};
  askGl(services, "readLink", link, static_cast<const base::ByteView&>(contents));

  Ref<MemoryObject> memory;
  if (type == CL_GL_OBJECT_BUFFER) {
    memory = Buffer::create(context, access, static_cast<Size>(contents.size), contents);
  } else {
    ImageDescriptor descriptor;
    if (measure("isFloat") != 0) descriptor.format.image_channel_data_type = CL_FLOAT;
    descriptor.width = measure("width");
    descriptor.height = measure("height");
    memory = Image::create(context, access, descriptor, contents);
  }
  askGl(services, "completeLink", link, memory);
  return memory;
}

Ref<MemoryObject> fromBuffer(const Services& services, Context& context, cl_uint flags,
                             Value buffer) {
  return createFromGl(services, context, flags, CL_GL_OBJECT_BUFFER, buffer);
}

Ref<MemoryObject> fromRenderbuffer(const Services& services, Context& context, cl_uint flags,
                                   Value renderbuffer) {
  return createFromGl(services, context, flags, CL_GL_OBJECT_RENDERBUFFER, renderbuffer);
}

Ref<MemoryObject> fromTexture(const Services& services, Context& context, cl_uint flags,
                              cl_uint target, cl_int level, Value texture) {
  return createFromGl(services, context, flags, CL_GL_OBJECT_TEXTURE2D, texture, target, level);
}

Value glObjectInfo(const Services& services, MemoryObject& memory) {
  requireEnabled(memory.context());
  memory.requireLive();
  return askGl(services, "glObjectInfo", base::refTo(memory));
}

// Checks everything first, so that a refused call copies nothing.
void requireShared(const Services& services, Queue& queue, const MemoryList& objects,
                   const WaitList& after, const Event* event) {
  requireEnabled(queue.context());
  queue.requireLive();
  askGl(services, "requireGlContext", base::refTo(queue.context()));
  for (size_t index = 0; index < objects.size(); ++index) {
    if (!objects[index]) {
      fail(CL_INVALID_MEM_OBJECT, "memObjects[", index, "] is not a WebCLMemoryObject");
    }
    askGl(services, "requireLink", objects[index]);
    queue.requireUsable(*objects[index]);
  }
  if (after) requireWaitable(*after, &queue.context());
  if (event != nullptr) event->requireEmpty();
}

// Follows the copies, and gives them one event.
Ref<Command> makeEnd(cl_command_type type) {
  Ref<Command> command = makeFence(Command::Order::Marker);
  command->type = type;
  command->interest = Command::Interest::Certain;
  return command;
}

Enqueued acquire(const Services& services, Queue& queue, const MemoryList& objects,
                 const WaitList& after, Event* event) {
  requireShared(services, queue, objects, after, event);
  for (const Ref<MemoryObject>& memory : objects) copyFromGl(services, queue, memory, after);
  return queue.enqueue(makeEnd(CL_COMMAND_ACQUIRE_GL_OBJECTS), after, event);
}

Enqueued release(const Services& services, Queue& queue, const MemoryList& objects,
                 const WaitList& after, Event* event) {
  requireShared(services, queue, objects, after, event);
  std::vector<Value> contents;
  contents.reserve(objects.size());
  for (const Ref<MemoryObject>& memory : objects) {
    contents.push_back(askGl(services, "arrayForRelease", memory));
    copyOut(queue, *memory, bytesOf(contents.back()), after);
  }
  const Ref<Command> end = makeEnd(CL_COMMAND_RELEASE_GL_OBJECTS);
  Enqueued result = queue.enqueue(end, after, event);
  const auto arrival = std::make_shared<GlRelease>(services.runtime, end);
  for (size_t index = 0; index < objects.size(); ++index) {
    askGl(services, "expectInGl", objects[index], contents[index], arrival);
  }
  return result;
}

void addContextForms(glue::Namespace holder, const Services& services) {
  holder.method("createContext", services, contextOfType)
      .method("createContext", services, contextOnPlatform)
      .method("createContext", services, contextOnDevice)
      .method("createContext", services, contextOnDevices);
}

}  // namespace

void defineGlSharingSupport(glue::Namespace bindings) {
  glue::Class<GlRelease>::define(bindings, "GlRelease")
      .method("isHeld", &GlRelease::isHeld)
      .method("wait", &GlRelease::wait);
  bindings.function("writeThrough",
                    [](Buffer& buffer, int64_t offset, const base::ByteView& bytes) {
                      return writeThrough(buffer, offset, bytes);
                    });
}

void defineGlSharing(glue::Namespace, const Services& services) {
  services.runtime.addExtension({std::string(kExtension), [](const Device&) { return true; }});
  const glue::Class<Runtime> root(services.realm);
  for (glue::Namespace holder : {root.statics(), root.prototype()}) {
    for (const auto& [name, value] : kConstants) {
      const bool present = glue::checked(holder.holder()->HasOwnProperty(
          services.realm.context(), glue::toScript(services.realm.isolate(), name)));
      if (!present) holder.constant(name, value);
    }
  }
  addContextForms(root.prototype(), services);
  if (!services.runtime.strict()) addContextForms(root.statics(), services);

  addMethod(services, "getGLContext", glContextOf);
  addMethod(services, "createFromGLBuffer", fromBuffer);
  addMethod(services, "createFromGLRenderbuffer", fromRenderbuffer);
  addMethod(services, "createFromGLTexture", fromTexture);
  addMethod(services, "getGLObjectInfo", glObjectInfo);
  addMethod(services, "enqueueAcquireGLObjects", acquire);
  addMethod(services, "enqueueReleaseGLObjects", release);
}

}  // namespace webcl::web
