#include "host/engine.h"

#include <libplatform/libplatform.h>
#include <pthread.h>

#include <algorithm>

namespace webcl::host {
namespace {

v8::Platform& platform() {
  static v8::Platform* const instance = [] {
    v8::Platform* started = v8::platform::NewDefaultPlatform().release();
    v8::V8::InitializePlatform(started);
    v8::V8::Initialize();
    return started;
  }();
  return *instance;
}

// V8 takes a megabyte of stack for granted. Null if this thread has that to spare.
uint32_t* stackLimitIfShort() {
  constexpr ptrdiff_t kAssumed = 1 << 20;
  constexpr ptrdiff_t kForNativeCode = 128 << 10;
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return nullptr;
  void* lowest = nullptr;
  size_t size = 0;
  pthread_attr_getstack(&attributes, &lowest, &size);
  pthread_attr_destroy(&attributes);
  char* limit = static_cast<char*>(lowest) + std::min<size_t>(kForNativeCode, size / 2);
  const bool isShort = static_cast<char*>(__builtin_frame_address(0)) - limit < kAssumed;
  return isShort ? reinterpret_cast<uint32_t*>(limit) : nullptr;
}

v8::Isolate* makeIsolate() {
  platform();
  v8::Isolate::CreateParams parameters;
  // Shared, because a transfer that is still running can hold an array past the isolate's end.
  parameters.array_buffer_allocator_shared.reset(v8::ArrayBuffer::Allocator::NewDefaultAllocator());
  parameters.constraints.set_stack_limit(stackLimitIfShort());
  return v8::Isolate::New(parameters);
}

}  // namespace

Engine::Engine() : isolate_(makeIsolate()) {
  const v8::Isolate::Scope entered(isolate_);
  const v8::HandleScope handles(isolate_);
  isolate_->SetMicrotasksPolicy(v8::MicrotasksPolicy::kExplicit);
  context_.Reset(isolate_, v8::Context::New(isolate_));
}

Engine::~Engine() {
  context_.Reset();
  v8::platform::NotifyIsolateShutdown(&platform(), isolate_);
  isolate_->Dispose();
}

bool Engine::runEngineTask() {
  return v8::platform::PumpMessageLoop(&platform(), isolate_);
}

}  // namespace webcl::host
