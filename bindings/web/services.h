#pragma once

#include "base/diagnostics.h"
#include "base/loop.h"
#include "glue/bind.h"

namespace webcl::compute {
class Runtime;
}

namespace webcl::web {

// What the host lends to the bindings of this folder. All of it outlives the scripts.
struct Services {
  glue::Realm& realm;
  base::Loop& loop;
  base::Diagnostics& diagnostics;
  compute::Runtime& runtime;
  // Returns the exports of a bundle of js/, which runs on first use.
  std::function<v8::Local<v8::Object>(const std::string& name)> loadBundle;
};

// Each fills the object that `native.bindings(name)` returns, when a bundle first asks for it.
void defineCanvas(glue::Namespace bindings, const Services& services);
void defineWebGL(glue::Namespace bindings, const Services& services);

// WebCL's extensions. Each runs once the classes exist, and loads no graphics until it is used.
void defineHtmlImage(glue::Namespace exports, const Services& services);
void defineGlSharing(glue::Namespace exports, const Services& services);

}  // namespace webcl::web
