#pragma once

// js/ marks each ImageData, canvas, image and video, so that WebCL can choose an overload by them.

#include "glue/values.h"

namespace webcl::web {

inline v8::Local<v8::Private> pictureMark(v8::Isolate* isolate) {
  return v8::Private::ForApi(isolate, v8::String::NewFromUtf8Literal(
                                          isolate, "picture", v8::NewStringType::kInternalized));
}

}  // namespace webcl::web
