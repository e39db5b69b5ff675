#pragma once

#include <array>

#include "glue/values.h"
#include "host/value_access.h"

namespace webcl::host {

struct TypedArrayKind {
  bool (v8::Value::*is)() const;
  v8::Local<v8::Object> (*make)(v8::Local<v8::ArrayBuffer> buffer, size_t length);
};

template <class Array>
v8::Local<v8::Object> makeView(v8::Local<v8::ArrayBuffer> buffer, size_t length) {
  return Array::New(buffer, 0, length);
}

// In the order of ElementType.
inline constexpr std::array<TypedArrayKind, 10> kTypedArrayKinds{{
    {&v8::Value::IsInt8Array, makeView<v8::Int8Array>},
    {&v8::Value::IsUint8Array, makeView<v8::Uint8Array>},
    {&v8::Value::IsInt16Array, makeView<v8::Int16Array>},
    {&v8::Value::IsUint16Array, makeView<v8::Uint16Array>},
    {&v8::Value::IsInt32Array, makeView<v8::Int32Array>},
    {&v8::Value::IsUint32Array, makeView<v8::Uint32Array>},
    {&v8::Value::IsBigInt64Array, makeView<v8::BigInt64Array>},
    {&v8::Value::IsBigUint64Array, makeView<v8::BigUint64Array>},
    {&v8::Value::IsFloat32Array, makeView<v8::Float32Array>},
    {&v8::Value::IsFloat64Array, makeView<v8::Float64Array>},
}};

// Any other view counts as bytes.
inline ElementType elementTypeOf(v8::Local<v8::Value> view) {
  for (size_t index = kTypedArrayKinds.size(); index-- > 0;) {
    if (((*view)->*kTypedArrayKinds[index].is)()) return static_cast<ElementType>(index);
  }
  return ElementType::Uint8;
}

// V8 aborts on a longer one.
inline size_t checkedLength(const Elements& elements) {
  const size_t length = elements.bytes.size() / sizeOf(elements.type);
  if (length > v8::Uint8Array::kMaxLength) {
    throw glue::RangeError(std::to_string(length) + " elements are too many for a typed array");
  }
  return length;
}

inline v8::Local<v8::Object> makeTypedArray(const Elements& elements,
                                            v8::Local<v8::ArrayBuffer> buffer) {
  return kTypedArrayKinds[static_cast<size_t>(elements.type)].make(buffer, checkedLength(elements));
}

}  // namespace webcl::host
