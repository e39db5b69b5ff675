#pragma once

// Everything that differs between V8 10.2 and 14.6.

#include <v8.h>

#include <cstring>
#include <vector>

#define WEBCL_V8_AT_LEAST(major, minor) \
  (V8_MAJOR_VERSION * 100 + V8_MINOR_VERSION >= (major)*100 + (minor))

namespace webcl::glue::compat {

inline v8::ScriptOrigin origin([[maybe_unused]] v8::Isolate* isolate, v8::Local<v8::Value> name,
                               int line = 0, int column = 0, bool isModule = false) {
#if WEBCL_V8_AT_LEAST(12, 2)
  return {name, line, column, false, -1, {}, false, false, isModule};
#else
  return {isolate, name, line, column, false, -1, {}, false, false, isModule};
#endif
}

// A Local that costs no call and no room in the handle scope, for a strong Global that outlives it.
template <class T>
v8::Local<T> borrow([[maybe_unused]] v8::Isolate* isolate, const v8::Global<T>& strong) {
#ifdef V8_ENABLE_DIRECT_HANDLE
  return strong.Get(isolate);
#else
  v8::Local<T> local;
  static_assert(sizeof local == sizeof strong);
  std::memcpy(static_cast<void*>(&local), static_cast<const void*>(&strong), sizeof local);
  return local;
#endif
}

inline v8::Local<v8::External> external(v8::Isolate* isolate, void* pointer) {
#if WEBCL_V8_AT_LEAST(14, 3)
  return v8::External::New(isolate, pointer, v8::kExternalPointerTypeTagDefault);
#else
  return v8::External::New(isolate, pointer);
#endif
}

inline void* pointerIn(v8::Local<v8::Value> external) {
#if WEBCL_V8_AT_LEAST(14, 3)
  return external.As<v8::External>()->Value(v8::kExternalPointerTypeTagDefault);
#else
  return external.As<v8::External>()->Value();
#endif
}

inline void setPointerField(v8::Local<v8::Object> object, int field, void* pointer) {
#if WEBCL_V8_AT_LEAST(14, 2)
  object->SetAlignedPointerInInternalField(field, pointer, v8::kEmbedderDataTypeTagDefault);
#else
  object->SetAlignedPointerInInternalField(field, pointer);
#endif
}

inline void* pointerField(v8::Local<v8::Object> object, int field) {
#if WEBCL_V8_AT_LEAST(14, 2)
  return object->GetAlignedPointerFromInternalField(field, v8::kEmbedderDataTypeTagDefault);
#else
  return object->GetAlignedPointerFromInternalField(field);
#endif
}

inline v8::Maybe<bool> setPrototype(v8::Local<v8::Context> context, v8::Local<v8::Object> object,
                                    v8::Local<v8::Value> prototype) {
#if WEBCL_V8_AT_LEAST(12, 9)
  return object->SetPrototypeV2(context, prototype);
#else
  return object->SetPrototype(context, prototype);
#endif
}

inline v8::Local<v8::Value> prototypeOf(v8::Local<v8::Object> object) {
#if WEBCL_V8_AT_LEAST(12, 9)
  return object->GetPrototypeV2();
#else
  return object->GetPrototype();
#endif
}

inline v8::Local<v8::Module> syntheticModule(v8::Isolate* isolate, v8::Local<v8::String> name,
                                             const std::vector<v8::Local<v8::String>>& exports,
                                             v8::Module::SyntheticModuleEvaluationSteps steps) {
#if WEBCL_V8_AT_LEAST(12, 2)
  return v8::Module::CreateSyntheticModule(isolate, name, {exports.data(), exports.size()}, steps);
#else
  return v8::Module::CreateSyntheticModule(isolate, name, exports, steps);
#endif
}

inline std::vector<v8::Local<v8::String>> specifiersOf([[maybe_unused]] v8::Isolate* isolate,
                                                       v8::Local<v8::Module> module) {
  const v8::Local<v8::FixedArray> requests = module->GetModuleRequests();
  std::vector<v8::Local<v8::String>> specifiers;
  for (int index = 0; index < requests->Length(); ++index) {
#if WEBCL_V8_AT_LEAST(14, 2)
    const v8::Local<v8::Data> request = requests->Get(index);
#else
    const v8::Local<v8::Data> request = requests->Get(isolate->GetCurrentContext(), index);
#endif
    specifiers.push_back(request.As<v8::ModuleRequest>()->GetSpecifier());
  }
  return specifiers;
}

// Such a buffer can give its pages back while a driver still writes to them.
inline bool canShrink([[maybe_unused]] const v8::BackingStore& store) {
#if WEBCL_V8_AT_LEAST(11, 0)
  return store.IsResizableByUserJavaScript() && !store.IsShared();
#else
  return false;
#endif
}

// After this only the holder of the key can detach the buffer, so transfer() cannot move it.
inline void reserveDetaching([[maybe_unused]] v8::Local<v8::ArrayBuffer> buffer,
                             [[maybe_unused]] v8::Local<v8::Value> key) {
#if WEBCL_V8_AT_LEAST(11, 0)
  buffer->SetDetachKey(key);
#endif
}

// False, with an exception on its way, if the buffer is reserved for another key.
inline bool detach(v8::Local<v8::ArrayBuffer> buffer, [[maybe_unused]] v8::Local<v8::Value> key) {
#if WEBCL_V8_AT_LEAST(11, 0)
  return buffer->Detach(key).IsJust();
#else
  buffer->Detach();
  return true;
#endif
}

inline bool isFloat16Array([[maybe_unused]] v8::Local<v8::Value> value) {
#if WEBCL_V8_AT_LEAST(12, 4)
  return value->IsFloat16Array();
#else
  return false;
#endif
}

// Tells the collector about memory that script objects keep alive outside its heap.
class ExternalMemory {
 public:
  explicit ExternalMemory(v8::Isolate* isolate) : isolate_(isolate) {}
  ExternalMemory(const ExternalMemory&) = delete;
  ExternalMemory& operator=(const ExternalMemory&) = delete;
  ~ExternalMemory() { set(0); }

  // May collect garbage.
  void set(int64_t bytes) {
    const int64_t change = bytes - reported_;
    reported_ = bytes;
    // V8 14 deprecates this, but Node does not ship the header of its successor.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
    isolate_->AdjustAmountOfExternalAllocatedMemory(change);
#pragma GCC diagnostic pop
  }

 private:
  v8::Isolate* isolate_;
  int64_t reported_ = 0;
};

}  // namespace webcl::glue::compat
