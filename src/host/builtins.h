#pragma once

#include <map>
#include <string>

#include "glue/bind.h"

namespace webcl::host {

// With no prototype, so that what a script adds to Object.prototype never sees it.
v8::Local<v8::Object> bareObject(v8::Isolate* isolate);

// The bundles of js/, each run on first use, and the private `native` object that they share.
class Builtins {
 public:
  explicit Builtins(glue::Realm& realm);

  glue::Namespace native() const { return {realm_, native_.Get(realm_.isolate())}; }

  // Returns the bundle's exports.
  v8::Local<v8::Object> load(const std::string& name);

  bool isLoaded(const std::string& name) const { return loaded_.contains(name); }

  template <class... Arguments>
  v8::Local<v8::Value> call(const std::string& bundle, std::string_view function,
                            const Arguments&... arguments) {
    std::array<v8::Local<v8::Value>, sizeof...(Arguments)> values{
        glue::toScript(realm_, arguments)...};
    return callWith(bundle, function, values.size(), values.data());
  }

 private:
  v8::Local<v8::Value> callWith(const std::string& bundle, std::string_view function, int count,
                                v8::Local<v8::Value>* arguments);

  glue::Realm& realm_;
  v8::Global<v8::Object> native_;
  std::map<std::string, v8::Global<v8::Object>> loaded_;
};

}  // namespace webcl::host
