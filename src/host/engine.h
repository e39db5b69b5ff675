#pragma once

#include "glue/v8_compat.h"

namespace webcl::host {

// An isolate and its one context. The first in a process starts V8, which is never stopped.
class Engine {
 public:
  // Enters the isolate and the context, with room for handles.
  class Scope {
   public:
    explicit Scope(const Engine& engine)
        : isolate_(engine.isolate()), handles_(engine.isolate()), context_(engine.context()) {}

   private:
    v8::Isolate::Scope isolate_;
    v8::HandleScope handles_;
    v8::Context::Scope context_;
  };

  Engine();
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine();

  v8::Isolate* isolate() const { return isolate_; }
  v8::Local<v8::Context> context() const { return context_.Get(isolate_); }

  // Runs one of V8's own tasks, such as the end of a WebAssembly compilation, if one is waiting.
  bool runEngineTask();

 private:
  v8::Isolate* isolate_;
  v8::Global<v8::Context> context_;
};

}  // namespace webcl::host
