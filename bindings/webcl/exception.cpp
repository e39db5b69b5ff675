#include <algorithm>

#include "compute/context.h"
#include "webcl/apis.h"

namespace webcl::bindings {
namespace {

// Only names the class: an exception is one of V8's errors, with its stack, and our prototype.
struct Exception : base::Scriptable {};

bool isFrom2011(const glue::Call& call) {
  constexpr std::string_view kEntryPoints[] = {"createContextFromType", "getDeviceIDs",
                                               "getDeviceInfo", "getPlatformInfo"};
  const auto* context = dynamic_cast<const compute::Context*>(call.receiver);
  for (const base::Scriptable* object = call.receiver; object != nullptr && context == nullptr;) {
    object = object->parent();
    context = dynamic_cast<const compute::Context*>(object);
  }
  if (context != nullptr) return context->api() == compute::Api::Prototype;
  return std::count(std::begin(kEntryPoints), std::end(kEntryPoints), call.method.name) > 0;
}

// Old pages show the message and nothing else, and some look in it for the number.
std::string messageOf(const compute::Error& error, const glue::Call& call) {
  if (dynamic_cast<const AdapterError*>(&error) != nullptr) return error.what();
  std::string name = call.method.name;
  if (!isFrom2011(call)) return base::concat(name, ": ", error.what());
  name[0] = static_cast<char>(std::toupper(name[0]));
  return base::concat(name, name.ends_with("Info") ? " failed" : " Failed", " with error ",
                      error.code(), ". ", error.what());
}

v8::Local<v8::Value> translate(const std::exception& thrown, const glue::Call& call) {
  const auto* error = dynamic_cast<const compute::Error*>(&thrown);
  if (error == nullptr) return {};
  glue::Realm& realm = call.realm;
  v8::Isolate* isolate = realm.isolate();
  const auto exception =
      v8::Exception::Error(glue::toScript(isolate, messageOf(*error, call))).As<v8::Object>();
  glue::checked(glue::compat::setPrototype(realm.context(), exception,
                                           glue::Class<Exception>(realm).prototype().holder()));
  glue::defineProperty(isolate, exception, "name",
                       glue::toScript(isolate, compute::errorName(error->code())), v8::DontEnum);
  glue::defineProperty(isolate, exception, "code", glue::toScript(realm, error->code()),
                       v8::DontEnum);
  return exception;
}

// That of DOMException where the engine has one, and else that of Error.
v8::Local<v8::Value> basePrototype(glue::Realm& realm) {
  v8::Isolate* isolate = realm.isolate();
  const v8::Local<v8::Value> base =
      glue::getProperty(isolate, realm.context()->Global(), "DOMException");
  if (base->IsFunction()) {
    const auto prototype = glue::getProperty(isolate, base.As<v8::Object>(), "prototype");
    if (prototype->IsObject()) return prototype;
  }
  return glue::compat::prototypeOf(
      v8::Exception::Error(v8::String::Empty(isolate)).As<v8::Object>());
}

}  // namespace

void defineException(const glue::Namespace& exports) {
  glue::Realm& realm = exports.realm();
  const v8::Local<v8::Value> base = basePrototype(realm);
  const auto type = glue::Class<Exception>::define(exports, "WebCLException");
  glue::checked(glue::compat::setPrototype(realm.context(), type.prototype().holder(), base));
  realm.addErrorTranslator(translate);
}

}  // namespace webcl::bindings
