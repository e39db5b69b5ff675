#pragma once

#include <optional>

#include "glue/v8_compat.h"

namespace webcl::host {

// An isolate and its one context. The first in a process starts V8, which is never stopped.
class Engine {
 public:
  // Enters the isolate, with room for handles. The context is never left.
  class Scope {
   public:
    explicit Scope(const Engine& engine) : isolate_(engine.isolate()), handles_(engine.isolate()) {}

   private:
    v8::Isolate::Scope isolate_;
    v8::HandleScope handles_;
  };

  struct Memory {
    uint64_t heapBytes;                                     // 0 leaves it to V8
    std::unique_ptr<v8::ArrayBuffer::Allocator> allocator;  // may be null
  };

  explicit Engine(Memory memory = {});
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine();

  v8::Isolate* isolate() const { return isolate_; }
  v8::Local<v8::Context> context() const { return glue::compat::borrow(isolate_, context_); }

  // Runs one of V8's own tasks, such as the end of a WebAssembly compilation, if one is waiting.
  bool runEngineTask();

 private:
  v8::Isolate* isolate_;
  // While it is open, V8 keeps a block for handles, and need not fetch one for each Scope.
  std::optional<v8::HandleScope> outermost_;
  v8::Global<v8::Context> context_;
};

}  // namespace webcl::host
