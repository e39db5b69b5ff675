#pragma once

// Marks an ArrayBuffer over the application's memory. The host detaches it to take the memory back,
// so native code must not move that memory into another buffer.

#include "glue/values.h"

namespace webcl::glue {

inline v8::Local<v8::Private> lentMark(v8::Isolate* isolate) {
  return v8::Private::ForApi(isolate, toScript(isolate, "webcl#lent"));
}

inline void markAsLent(v8::Isolate* isolate, v8::Local<v8::ArrayBuffer> buffer) {
  checked(buffer->SetPrivate(isolate->GetCurrentContext(), lentMark(isolate), v8::True(isolate)));
}

inline bool isLent(v8::Isolate* isolate, v8::Local<v8::ArrayBuffer> buffer) {
  return checked(buffer->HasPrivate(isolate->GetCurrentContext(), lentMark(isolate)));
}

}  // namespace webcl::glue
