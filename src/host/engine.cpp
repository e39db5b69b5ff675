#include "host/engine.h"

#include <libplatform/libplatform.h>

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

v8::Isolate* makeIsolate() {
  platform();
  v8::Isolate::CreateParams parameters;
  // Shared, because a transfer that is still running can hold an array past the isolate's end.
  parameters.array_buffer_allocator_shared.reset(v8::ArrayBuffer::Allocator::NewDefaultAllocator());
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
