#pragma once

#include "base/loop.h"
#include "compute/settings.h"
#include "glue/realm.h"

namespace webcl::compute {
class Runtime;
}

namespace webcl::glue {
class Namespace;
}

namespace webcl {

// WebCL in one V8 context. It needs no DOM, and keeps nothing in globals or isolate slots.
//
// Callbacks run as tasks of the loop, whose task runner is the place for microtasks. Destroy this
// inside the isolate's scope, before the loop, and run no script in the context afterwards.
class Installation {
 public:
  Installation(v8::Local<v8::Context> context, base::Loop& loop, compute::Settings settings);
  Installation(const Installation&) = delete;
  Installation& operator=(const Installation&) = delete;
  // Waits for the devices, unless the loop's inbox is interrupted.
  ~Installation();

  // For extensions, which add themselves to the runtime and their methods to the classes.
  compute::Runtime& runtime() { return *runtime_; }
  glue::Realm& realm() { return *realm_; }

  // Runs `extension` on the exports when they are made. Call it before any script runs.
  void extend(std::function<void(glue::Namespace exports)> extension) {
    extensions_.push_back(std::move(extension));
  }

  // The values of the globals, by name. The classes are made when one is first used.
  v8::Local<v8::Object> exports();

 private:
  glue::compat::ExternalMemory deviceMemory_;
  Ref<compute::Runtime> runtime_;
  std::unique_ptr<glue::Realm> realm_;
  v8::Global<v8::Object> exports_;
  std::vector<std::function<void(glue::Namespace)>> extensions_;
};

// Defines `webcl`, `WebCL` and the other globals. The context must be entered.
std::unique_ptr<Installation> install(v8::Local<v8::Context> context, base::Loop& loop,
                                      compute::Settings settings = {});

}  // namespace webcl
