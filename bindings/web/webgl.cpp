// The plug-in's table of GL calls, for js/webgl.

#include "base/companions.h"
#include "compute/runtime.h"
#include "graphics/gl.h"
#include "web/gl_sharing.h"

namespace webcl::web {
namespace {

using graphics::GlContext;
using graphics::GlKind;
using graphics::GlValue;

class GlDriver final : public base::Scriptable {
 public:
  GlDriver(graphics::Gl& gl, compute::Runtime& runtime)
      : runtime_(runtime), claim_(runtime.claimMemory(kWeight)), context_(gl.createContext()) {}

  GlContext& context() const {
    if (!context_) throw std::logic_error("the GL context is closed");
    return *context_;
  }
  void close() {
    context_ = nullptr;
    claim_ = nullptr;
    dropped_.clear();
  }

  // The collector may run at any time, so GL hears of it only when more memory is asked for.
  void drop(GlKind kind, uint32_t name) {
    if (context_) dropped_.emplace_back(kind, name);
  }
  void destroyDropped() {
    for (const auto& [kind, name] : std::exchange(dropped_, {})) context().destroy(kind, name);
  }
  compute::Runtime::MemoryClaim claim(uint64_t bytes) {
    compute::Runtime::MemoryClaim made = runtime_.claimMemory(bytes);
    destroyDropped();
    return made;
  }

 private:
  // About what an empty context takes in Mesa.
  static constexpr uint64_t kWeight = 8 << 20;

  compute::Runtime& runtime_;
  compute::Runtime::MemoryClaim claim_;
  std::unique_ptr<GlContext> context_;
  std::vector<std::pair<GlKind, uint32_t>> dropped_;
};

// Owns one GL object, and tells the collector what dropping it would free.
class GlHandle final : public base::Scriptable {
 public:
  GlHandle(GlDriver& driver, GlKind kind)
      : driver_(base::refTo(driver)), kind_(kind), name_(driver.context().create(kind)) {}
  ~GlHandle() override {
    if (name_ != 0) driver_->drop(kind_, name_);
  }

  uint32_t name() const { return name_; }
  void weigh(int64_t bytes) {
    claim_ = nullptr;
    claim_ = driver_->claim(std::clamp<int64_t>(bytes, 0, kLargestWeight));
  }
  void destroy() {
    claim_ = nullptr;
    if (name_ != 0) driver_->context().destroy(kind_, std::exchange(name_, 0));
  }

 private:
  static constexpr int64_t kLargestWeight = int64_t{1} << 33;

  Ref<GlDriver> driver_;
  GlKind kind_;
  uint32_t name_;
  compute::Runtime::MemoryClaim claim_;
};

Ref<GlHandle> createHandle(GlDriver& driver, uint32_t kind) {
  driver.destroyDropped();
  return std::make_shared<GlHandle>(driver, static_cast<GlKind>(kind));
}

// Runs no script, so the bytes stay where they are until the call returns.
GlValue toGl(const glue::Argument& argument) {
  const v8::Local<v8::Value> value = argument.value;
  if (value->IsNumber()) return value.As<v8::Number>()->Value();
  if (value->IsBoolean()) return value->IsTrue() ? 1.0 : 0.0;
  if (value->IsString()) return glue::toUtf8(argument.isolate(), value.As<v8::String>());
  if (value->IsNullOrUndefined()) return {};
  const base::ByteView bytes = glue::Convert<base::ByteView>::from(argument);
  return graphics::GlBytes(bytes.data, bytes.size);
}

void callGl(const glue::Call& call, size_t index) {
  std::array<GlValue, GlContext::kMaxArguments> arguments;
  const int count = std::min<int>(call.info.Length(), arguments.size());
  for (int place = 0; place < count; ++place) {
    arguments[place] = toGl({call, place, call.info[place]});
  }
  const GlValue result = static_cast<GlDriver*>(call.receiver)->context().call(index, arguments);
  v8::ReturnValue<v8::Value> returned = call.info.GetReturnValue();
  if (const auto* number = std::get_if<double>(&result)) {
    returned.Set(*number);
  } else if (const auto* text = std::get_if<std::string>(&result)) {
    returned.Set(glue::toScript(call.realm, *text));
  } else if (const auto* numbers = std::get_if<std::vector<double>>(&result)) {
    returned.Set(glue::toScript(call.realm, *numbers));
  }
}

}  // namespace

void defineWebGL(glue::Namespace bindings, const Services& services) {
  auto& gl = base::loadPlugin<graphics::Gl>("gl");
  glue::Realm& realm = services.realm;
  glue::Class<GlHandle>::define(bindings, "GlHandle")
      .method("name", &GlHandle::name)
      .method("weigh", &GlHandle::weigh)
      .method("destroy", &GlHandle::destroy);
  const glue::Namespace driver = glue::Class<GlDriver>::define(bindings, "GlDriver")
                                     .method("create", createHandle)
                                     .method("close", &GlDriver::close)
                                     .prototype();
  const std::vector<std::string> names = gl.callNames();
  for (size_t index = 0; index < names.size(); ++index) {
    realm.addOverload(driver.holder(), names[index], realm.findClass(typeid(GlDriver)),
                      {0, [](const glue::Call&) { return true; },
                       [index](const glue::Call& call) { callGl(call, index); }});
  }
  bindings.function("open", [&gl, &runtime = services.runtime] {
    return std::make_shared<GlDriver>(gl, runtime);
  });
  defineGlSharingSupport(bindings);
}

}  // namespace webcl::web
