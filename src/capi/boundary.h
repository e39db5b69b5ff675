#pragma once

// What every function of the C API does on its way in and out.

#include "webcl/c.h"
#include "webcl/host.h"

// NOLINTNEXTLINE(readability-identifier-naming)
struct webcl_options : webcl::HostOptions {};

namespace webcl::capi {

// A webcl_value is a Value.
const Value& fromC(const webcl_value* value);
Value::Array fromC(const webcl_value* const* values, size_t count);
inline const webcl_value* toC(const Value& value) {
  return reinterpret_cast<const webcl_value*>(&value);
}
inline webcl_value* give(Value value) {
  return reinterpret_cast<webcl_value*>(new Value(std::move(value)));
}

template <class T>
T* required(T* pointer, const char* name) {
  if (pointer == nullptr) throw TypeError(std::string(name) + " is NULL");
  return pointer;
}

// These throw TypeError.
ElementType elementTypeFromC(int type);
std::span<std::byte> bytesFromC(int elementType, const void* elements, size_t length);

// Calls `release` when the last copy is gone.
std::shared_ptr<void> holdUser(void* user, webcl_release release);

Value describe(const Result& failure);

// No exception may reach C.
template <class T, class Body>
T valueOr(T fallback, const Body& body) noexcept {
  try {
    return body();
  } catch (...) {
    return fallback;
  }
}

// Runs a call that returns a Result, and gives its status.
int report(webcl_value** result, const std::function<Result()>& call) noexcept;

}  // namespace webcl::capi
