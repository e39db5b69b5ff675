#include "host/builtins.h"

#include <algorithm>

#include "host/bundle.h"

namespace webcl::host {

v8::Local<v8::Object> bareObject(v8::Isolate* isolate) {
  return v8::Object::New(isolate, v8::Null(isolate), nullptr, nullptr, 0);
}

Builtins::Builtins(glue::Realm& realm)
    : realm_(realm), native_(realm.isolate(), bareObject(realm.isolate())) {
  native().method("load", *this, &Builtins::load).method("isLoaded", *this, &Builtins::isLoaded);
}

v8::Local<v8::Object> Builtins::load(const std::string& name) {
  v8::Isolate* isolate = realm_.isolate();
  if (const auto found = loaded_.find(name); found != loaded_.end()) {
    return found->second.Get(isolate);
  }
  const std::span<const Bundle> bundles = embeddedBundles();
  const auto bundle = std::find_if(bundles.begin(), bundles.end(),
                                   [&](const Bundle& candidate) { return candidate.name == name; });
  if (bundle == bundles.end()) throw std::logic_error("no bundle is named " + name);

  const v8::Local<v8::Object> module = bareObject(isolate);
  glue::defineProperty(isolate, module, "exports", bareObject(isolate));
  std::array<v8::Local<v8::Value>, 2> arguments{native().holder(), module};
  glue::checked(
      compileBundle(isolate, *bundle)
          ->Call(realm_.context(), v8::Undefined(isolate), arguments.size(), arguments.data()));
  const auto exports = glue::getProperty(isolate, module, "exports").As<v8::Object>();
  loaded_[name].Reset(isolate, exports);
  return exports;
}

v8::Local<v8::Value> Builtins::callWith(const std::string& bundle, std::string_view function,
                                        int count, v8::Local<v8::Value>* arguments) {
  v8::Isolate* isolate = realm_.isolate();
  const v8::Local<v8::Value> callee = glue::getProperty(isolate, load(bundle), function);
  if (!callee->IsFunction()) throw std::logic_error(bundle + " lacks " + std::string(function));
  return glue::checked(
      callee.As<v8::Function>()->Call(realm_.context(), v8::Undefined(isolate), count, arguments));
}

}  // namespace webcl::host
