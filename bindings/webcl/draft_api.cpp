// The native side of js/dialects.

#include "compute/queue.h"
#include "webcl/apis.h"

namespace webcl::bindings {

void defineDraftApi(const glue::Namespace& exports, compute::Runtime& runtime) {
  glue::Realm& realm = exports.realm();
  // `new WebCL()` is one more face of the same runtime.
  glue::Class<compute::Runtime>(realm).constructible([&runtime] { return base::refTo(runtime); });

  glue::Namespace helpers(realm, v8::Object::New(realm.isolate()));
  helpers
      .function("fail",
                [](int32_t code, const std::string& message) { throw AdapterError(code, message); })
      .function("isBeforeStandard", [](compute::Queue& queue) {
        return queue.context().api() == compute::Api::Prototype;
      });
  glue::defineProperty(realm.isolate(), exports.holder(), "forAdapters", helpers.holder(),
                       v8::DontEnum);
}

}  // namespace webcl::bindings
