#include "host/web_features.h"

#include "compute/runtime.h"
#include "web/library.h"
#include "web/mpi.h"

namespace webcl::host {

WebFeatures::WebFeatures(Installation& webcl, Builtins& builtins, base::Loop& loop,
                         base::Diagnostics& diagnostics)
    : services_{webcl.realm(), loop, diagnostics, webcl.runtime(),
                [&builtins](const std::string& name) { return builtins.load(name); }} {
  builtins.native().method("bindings", *this, &WebFeatures::bindings);
  webcl.extend([this, &builtins](glue::Namespace exports) {
    web::defineHtmlImage(exports, services_);
    web::defineGlSharing(exports, services_);
    if (!services_.runtime.strict()) builtins.call("dialects", "addDialects", exports.holder());
  });
}

v8::Local<v8::Object> WebFeatures::bindings(const std::string& name) {
  v8::Isolate* isolate = services_.realm.isolate();
  if (const auto found = bindings_.find(name); found != bindings_.end()) {
    return found->second.Get(isolate);
  }
  const std::map<std::string, void (*)(glue::Namespace, const web::Services&)> definers{
      {"canvas", web::defineCanvas},
      {"library", web::defineLibrary},
      {"mpi", web::defineMpi},
      {"webgl", web::defineWebGL}};
  const glue::Namespace made(services_.realm, bareObject(isolate));
  definers.at(name)(made, services_);
  bindings_[name].Reset(isolate, made.holder());
  return made.holder();
}

}  // namespace webcl::host
