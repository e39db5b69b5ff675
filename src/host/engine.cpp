#include "host/engine.h"

#include <libplatform/libplatform.h>
#include <pthread.h>

#include <algorithm>
#include <span>

namespace webcl::host {
namespace {

v8::Platform& platform() {
  static v8::Platform* const instance = [] {
    v8::Platform* started = v8::platform::NewDefaultPlatform().release();
    // An array buffer that asm.js has compiled against cannot be detached, which would let a script
    // keep lent memory. Such code still runs, as the JavaScript that it is.
    v8::V8::SetFlagsFromString("--no-validate-asm");
    v8::V8::InitializePlatform(started);
    v8::V8::Initialize();
    return started;
  }();
  return *instance;
}

// For the main thread, the system reads a file to answer this.
std::span<char> stackOfThisThread() {
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return {};
  void* lowest = nullptr;
  size_t size = 0;
  pthread_attr_getstack(&attributes, &lowest, &size);
  pthread_attr_destroy(&attributes);
  return {static_cast<char*>(lowest), size};
}

// V8 takes a megabyte of stack for granted. Null if this thread has that to spare.
uint32_t* stackLimitIfShort() {
  constexpr ptrdiff_t kAssumed = 1 << 20;
  constexpr ptrdiff_t kForNativeCode = 128 << 10;
  thread_local const std::span<char> stack = stackOfThisThread();
  if (stack.empty()) return nullptr;
  char* limit = stack.data() + std::min<size_t>(kForNativeCode, stack.size() / 2);
  const bool isShort = static_cast<char*>(__builtin_frame_address(0)) - limit < kAssumed;
  return isShort ? reinterpret_cast<uint32_t*>(limit) : nullptr;
}

v8::Isolate* makeIsolate(Engine::Memory memory) {
  // V8 aborts if it cannot start within the limit, or if the limit passes what it can address.
  constexpr uint64_t kSmallestHeap = 16 << 20;
  constexpr uint64_t kLargestHeap = uint64_t{1} << 40;
  platform();
  v8::Isolate::CreateParams parameters;
  // Shared, because a transfer that is still running can hold an array past the isolate's end.
  parameters.array_buffer_allocator_shared.reset(
      memory.allocator ? memory.allocator.release()
                       : v8::ArrayBuffer::Allocator::NewDefaultAllocator());
  if (memory.heapBytes != 0) {
    parameters.constraints.ConfigureDefaultsFromHeapSize(
        0, std::clamp(memory.heapBytes, kSmallestHeap, kLargestHeap));
  }
  parameters.constraints.set_stack_limit(stackLimitIfShort());
  return v8::Isolate::New(parameters);
}

}  // namespace

Engine::Engine(Memory memory) : isolate_(makeIsolate(std::move(memory))) {
  const v8::Isolate::Scope entered(isolate_);
  outermost_.emplace(isolate_);
  isolate_->SetMicrotasksPolicy(v8::MicrotasksPolicy::kExplicit);
  context_.Reset(isolate_, v8::Context::New(isolate_));
  context()->Enter();
}

Engine::~Engine() {
  {
    const v8::Isolate::Scope entered(isolate_);
    context()->Exit();
    context_.Reset();
    outermost_.reset();
  }
  v8::platform::NotifyIsolateShutdown(&platform(), isolate_);
  isolate_->Dispose();
}

bool Engine::runEngineTask() {
  return v8::platform::PumpMessageLoop(&platform(), isolate_);
}

}  // namespace webcl::host
