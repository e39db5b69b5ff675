#pragma once

// Small operations on V8 values. Where V8 gives an empty Maybe, these throw Pending.

#include <exception>
#include <stdexcept>
#include <string>
#include <string_view>

#include "glue/v8_compat.h"

namespace webcl::glue {

// V8 already has an exception or a termination on its way: return to it at once.
struct Pending : std::exception {};

// These reach the script as the errors of the same names.
struct TypeError : std::runtime_error {
  using std::runtime_error::runtime_error;
};
struct RangeError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <class T>
v8::Local<T> checked(v8::MaybeLocal<T> maybe) {
  v8::Local<T> value;
  if (!maybe.ToLocal(&value)) throw Pending();
  return value;
}

template <class T>
T checked(v8::Maybe<T> maybe) {
  if (maybe.IsNothing()) throw Pending();
  return maybe.FromJust();
}

v8::Local<v8::String> toScript(v8::Isolate* isolate, std::string_view text);
std::string toUtf8(v8::Isolate* isolate, v8::Local<v8::String> text);

// As String(value) does, which can run script.
std::string toText(v8::Isolate* isolate, v8::Local<v8::Value> value);

// A few words for a message, such as "a Float32Array". Runs no script.
std::string describe(v8::Isolate* isolate, v8::Local<v8::Value> value);

v8::Local<v8::Value> getProperty(v8::Isolate* isolate, v8::Local<v8::Object> object,
                                 std::string_view name);

// Makes an own data property, without running a setter.
void defineProperty(v8::Isolate* isolate, v8::Local<v8::Object> object, std::string_view name,
                    v8::Local<v8::Value> value, v8::PropertyAttribute attributes = v8::None);

// Stops the running script before its next statement. Throws Pending.
[[noreturn]] void terminateNow(v8::Isolate* isolate);

}  // namespace webcl::glue
