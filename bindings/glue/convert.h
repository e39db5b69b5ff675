#pragma once

// Convert<T> moves one C++ type across the boundary. It has any of:
//   matches(argument)   whether the value has T's shape, to choose an overload; runs no script
//   from(argument)      the conversion, to a T or to something that becomes a T at the call
//   to(realm, value)    the conversion of a result
//   kOptional           true if the argument may be left out

#include <algorithm>
#include <cmath>
#include <concepts>
#include <optional>
#include <variant>

#include "base/byte_view.h"
#include "glue/realm.h"

namespace webcl::glue {

// A value on its way in, with what an error message needs.
struct Argument {
  const Call& call;
  int index;
  v8::Local<v8::Value> value;

  Realm& realm() const { return call.realm; }
  v8::Isolate* isolate() const { return call.realm.isolate(); }
  // A part of this argument, such as an element.
  Argument part(v8::Local<v8::Value> inner) const { return {call, index, inner}; }
  // The member of a dictionary.
  Argument member(std::string_view name) const;

  double toNumber() const { return checked(value->NumberValue(realm().context())); }
  // Truncated, with NaN as 0. It saturates at 2^53 and never wraps, so a range check sees a size
  // that is too large as too large.
  int64_t toInteger() const {
    constexpr double kLargest = 0x1p53;
    const double number = toNumber();
    return std::isnan(number) ? 0 : static_cast<int64_t>(std::clamp(number, -kLargest, kLargest));
  }

  [[noreturn]] void refuse(std::string_view wanted) const;
};

// An array, a typed array or anything else with a length.
class Sequence {
 public:
  static constexpr uint32_t kMaxLength = 1 << 20;

  static bool matches(const Argument& argument) {
    return argument.value->IsArray() || argument.value->IsTypedArray();
  }
  explicit Sequence(const Argument& argument);

  uint32_t length() const { return length_; }
  Argument operator[](uint32_t index) const {
    return argument_.part(
        checked(argument_.value.As<v8::Object>()->Get(argument_.realm().context(), index)));
  }

 private:
  Argument argument_;
  uint32_t length_;
};

// A typed array whose address is read only at the call, after conversions that can detach it.
struct StagedView {
  Argument argument;
  operator base::ByteView() const;  // NOLINT(google-explicit-constructor)
};

// A script's function, for native code to call later from the loop. What it throws is reported to
// the engine as uncaught. It keeps alive the object whose method it was given to.
class Callback {
 public:
  explicit Callback(const Argument& argument);
  void operator()(base::Scriptable* argument = nullptr) const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

v8::Local<v8::Value> toUint8Array(v8::Isolate* isolate, const base::ByteView& bytes);

template <class T>
concept Wrapped = std::derived_from<T, base::Scriptable>;

template <class T>
struct Convert;

template <class T>
v8::Local<v8::Value> toScript(Realm& realm, const T& value) {
  return Convert<T>::to(realm, value);
}

template <>
struct Convert<bool> {
  static bool matches(const Argument& argument) { return !argument.value->IsObject(); }
  static bool from(const Argument& argument) {
    return argument.value->BooleanValue(argument.isolate());
  }
  static v8::Local<v8::Value> to(Realm& realm, bool value) {
    return v8::Boolean::New(realm.isolate(), value);
  }
};

// 32-bit integers wrap, as in Web IDL; 64-bit ones saturate.
template <class T>
requires std::same_as<T, double> || std::same_as<T, int64_t> || std::same_as<T, int32_t> ||
    std::same_as<T, uint32_t>
struct Convert<T> {
  static bool matches(const Argument& argument) {
    return !argument.value->IsObject() && !argument.value->IsUndefined();
  }
  static T from(const Argument& argument) {
    if constexpr (std::same_as<T, double>) {
      return argument.toNumber();
    } else {
      return static_cast<T>(argument.toInteger());
    }
  }
  static v8::Local<v8::Value> to(Realm& realm, T value) {
    return v8::Number::New(realm.isolate(), static_cast<double>(value));
  }
};

template <>
struct Convert<std::string> {
  static bool matches(const Argument& argument) { return argument.value->IsString(); }
  static std::string from(const Argument& argument) {
    return toText(argument.isolate(), argument.value);
  }
  static v8::Local<v8::Value> to(Realm& realm, const std::string& value) {
    return toScript(realm.isolate(), value);
  }
};

template <class T>
struct Convert<v8::Local<T>> {
  static bool matches(const Argument&) { return true; }
  static v8::Local<T> from(const Argument& argument) {
    if constexpr (std::same_as<T, v8::String>) {
      return checked(argument.value->ToString(argument.realm().context()));
    } else if constexpr (std::same_as<T, v8::Object>) {
      if (!argument.value->IsObject()) argument.refuse("an object");
      return argument.value.As<v8::Object>();
    } else {
      return argument.value;
    }
  }
  static v8::Local<v8::Value> to(Realm&, v8::Local<T> value) { return value; }
};

template <>
struct Convert<base::ByteView> {
  static bool matches(const Argument& argument) { return argument.value->IsArrayBufferView(); }
  static StagedView from(const Argument& argument) {
    if (!matches(argument)) argument.refuse("a typed array");
    return {argument};
  }
  static v8::Local<v8::Value> to(Realm& realm, const base::ByteView& bytes) {
    return toUint8Array(realm.isolate(), bytes);
  }
};

template <>
struct Convert<std::function<void()>> {
  static bool matches(const Argument& argument) { return argument.value->IsFunction(); }
  static Callback from(const Argument& argument) { return Callback(argument); }
};

template <>
struct Convert<Callback> : Convert<std::function<void()>> {};

template <Wrapped T>
struct Convert<T> {
  static bool matches(const Argument& argument) {
    return argument.realm().unwrap<T>(argument.value) != nullptr;
  }
  static T& from(const Argument& argument) {
    T* object = argument.realm().unwrap<T>(argument.value);
    if (object == nullptr) argument.refuse("a " + argument.realm().findClass(typeid(T))->name);
    return *object;
  }
};

template <Wrapped T>
struct Convert<T*> {
  static constexpr bool kOptional = true;
  static bool matches(const Argument& argument) {
    return argument.value->IsNullOrUndefined() || Convert<T>::matches(argument);
  }
  static T* from(const Argument& argument) {
    return argument.value->IsNullOrUndefined() ? nullptr : &Convert<T>::from(argument);
  }
};

// For the elements of a list: null stands for any other value, and the method says what is wrong.
template <Wrapped T>
struct Convert<Ref<T>> {
  static Ref<T> from(const Argument& argument) {
    T* object = argument.realm().unwrap<T>(argument.value);
    return object == nullptr ? nullptr : base::refTo(*object);
  }
  static v8::Local<v8::Value> to(Realm& realm, const Ref<T>& object) {
    if (!object) return v8::Null(realm.isolate());
    return realm.wrap(*object);
  }
};

template <class T>
struct Convert<std::optional<T>> {
  static constexpr bool kOptional = true;
  static bool matches(const Argument& argument) {
    return argument.value->IsNullOrUndefined() || Convert<T>::matches(argument);
  }
  static auto from(const Argument& argument) {
    using Staged = std::optional<decltype(Convert<T>::from(argument))>;
    return argument.value->IsNullOrUndefined() ? Staged() : Staged(Convert<T>::from(argument));
  }
  static v8::Local<v8::Value> to(Realm& realm, const std::optional<T>& value) {
    if (!value) return v8::Undefined(realm.isolate());
    return toScript(realm, *value);
  }
};

template <class T>
struct Convert<std::vector<T>> {
  static bool matches(const Argument& argument) { return Sequence::matches(argument); }
  static std::vector<T> from(const Argument& argument) {
    const Sequence sequence(argument);
    std::vector<T> elements;
    elements.reserve(sequence.length());
    for (uint32_t index = 0; index < sequence.length(); ++index) {
      elements.push_back(Convert<T>::from(sequence[index]));
    }
    return elements;
  }
  static v8::Local<v8::Value> to(Realm& realm, const std::vector<T>& elements) {
    std::vector<v8::Local<v8::Value>> values;
    values.reserve(elements.size());
    for (const T& element : elements) values.push_back(toScript(realm, element));
    return v8::Array::New(realm.isolate(), values.data(), values.size());
  }
};

template <class... Alternatives>
struct Convert<std::variant<Alternatives...>> {
  static v8::Local<v8::Value> to(Realm& realm, const std::variant<Alternatives...>& value) {
    return std::visit([&](const auto& held) { return toScript(realm, held); }, value);
  }
};

}  // namespace webcl::glue
