#include "webcl/install.h"

#include "compute/runtime.h"
#include "webcl/apis.h"

namespace webcl {
namespace {

constexpr std::string_view kGlobals[] = {
    "webcl",       "WebCL",        "WebCLException",    "WebCLPlatform",
    "WebCLDevice", "WebCLContext", "WebCLCommandQueue", "WebCLMemoryObject",
    "WebCLBuffer", "WebCLImage",   "WebCLSampler",      "WebCLProgram",
    "WebCLKernel", "WebCLEvent",   "WebCLUserEvent",
};

}  // namespace

Installation::Installation(v8::Local<v8::Context> context, base::Loop& loop,
                           compute::Settings settings)
    : deviceMemory_(v8::Isolate::GetCurrent()),
      realm_(std::make_unique<glue::Realm>(v8::Isolate::GetCurrent(), context)) {
  v8::Isolate* isolate = realm_->isolate();
  runtime_ = std::make_shared<compute::Runtime>(
      loop, std::move(settings),
      compute::Collector{[this](uint64_t bytes) { deviceMemory_.set(static_cast<int64_t>(bytes)); },
                         [isolate] { isolate->LowMemoryNotification(); }});
  for (const std::string_view name : kGlobals) {
    realm_->defineLazyGlobal(
        name, [this, isolate, name] { return glue::getProperty(isolate, exports(), name); });
  }
}

Installation::~Installation() {
  runtime_->shutDown();
}

v8::Local<v8::Object> Installation::exports() {
  v8::Isolate* isolate = realm_->isolate();
  if (!exports_.IsEmpty()) return exports_.Get(isolate);
  const glue::Namespace all(*realm_, v8::Object::New(isolate));
  // First, as it alone runs script, which can throw, or come back here.
  bindings::defineException(all);
  if (exports_.IsEmpty()) {
    exports_.Reset(isolate, all.holder());
    bindings::defineStandardApi(all, *runtime_);
    if (!runtime_->strict()) {
      bindings::definePrototypeApi(*realm_, *runtime_);
      bindings::defineDraftApi(all, *runtime_);
    }
    for (const auto& extension : extensions_) extension(all);
  }
  return exports_.Get(isolate);
}

std::unique_ptr<Installation> install(v8::Local<v8::Context> context, base::Loop& loop,
                                      compute::Settings settings) {
  return std::make_unique<Installation>(context, loop, std::move(settings));
}

}  // namespace webcl
