#pragma once

#include "host/builtins.h"
#include "web/services.h"
#include "webcl/install.h"

namespace webcl::host {

// Joins pictures and the old spellings to WebCL. Each part is set up when a script first needs it.
class WebFeatures {
 public:
  WebFeatures(Installation& webcl, Builtins& builtins, base::Loop& loop,
              base::Diagnostics& diagnostics);

 private:
  v8::Local<v8::Object> bindings(const std::string& name);

  web::Services services_;
  std::map<std::string, v8::Global<v8::Object>> bindings_;
};

}  // namespace webcl::host
