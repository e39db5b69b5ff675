#pragma once

// A C++ signature is the binding: arguments are converted left to right by their parameter types,
// and only then is the function called.

#include <array>
#include <tuple>
#include <type_traits>
#include <utility>

#include "glue/convert.h"

namespace webcl::glue {
namespace detail {

template <class Parameter>
using ConverterOf = Convert<std::remove_cvref_t<Parameter>>;

template <class Parameter>
constexpr bool kIsOptional = requires {
  ConverterOf<Parameter>::kOptional;
};

template <class Result, class... Parameters>
class Signature {
 public:
  // `body` takes the call, and then the converted arguments.
  template <class Body>
  static Overload overload(Body body) {
    return {requiredArguments(), [](const Call& call) { return matches(call, Indices()); },
            [body = std::move(body)](const Call& call) { invoke(call, body, Indices()); }};
  }

 private:
  using Indices = std::make_integer_sequence<int, sizeof...(Parameters)>;

  static constexpr int requiredArguments() {
    constexpr std::array<bool, sizeof...(Parameters)> kOptional{kIsOptional<Parameters>...};
    size_t count = kOptional.size();
    while (count > 0 && kOptional[count - 1]) --count;
    return static_cast<int>(count);
  }

  template <int... Index>
  static bool matches(const Call& call, std::integer_sequence<int, Index...>) {
    return call.info.Length() >= requiredArguments() &&
           (ConverterOf<Parameters>::matches({call, Index, call.info[Index]}) && ...);
  }

  template <class Body, int... Index>
  static void invoke(const Call& call, const Body& body, std::integer_sequence<int, Index...>) {
    using Staged =
        std::tuple<decltype(ConverterOf<Parameters>::from(std::declval<const Argument&>()))...>;
    // Braces fix the order of evaluation.
    [[maybe_unused]] Staged staged{
        ConverterOf<Parameters>::from({call, Index, call.info[Index]})...};
    if constexpr (std::is_void_v<Result>) {
      body(call, std::forward<std::tuple_element_t<Index, Staged>>(std::get<Index>(staged))...);
    } else {
      call.info.GetReturnValue().Set(
          toScript(call.realm, body(call, std::forward<std::tuple_element_t<Index, Staged>>(
                                              std::get<Index>(staged))...)));
    }
  }
};

template <class Callable>
struct SignatureOf : SignatureOf<decltype(&Callable::operator())> {};
template <class Result, class Owner, class... Parameters>
struct SignatureOf<Result (Owner::*)(Parameters...)> : Signature<Result, Parameters...> {};
template <class Result, class Owner, class... Parameters>
struct SignatureOf<Result (Owner::*)(Parameters...) const> : Signature<Result, Parameters...> {};
// A plain function is a method whose first parameter is the receiver.
template <class Result, class Receiver, class... Parameters>
struct SignatureOf<Result (*)(Receiver&, Parameters...)> : Signature<Result, Parameters...> {};

}  // namespace detail

// Functions on an object, which ignore `this`. Giving a name twice adds an overload.
class Namespace {
 public:
  Namespace(Realm& realm, v8::Local<v8::Object> holder) : realm_(realm), holder_(holder) {}

  Realm& realm() const { return realm_; }
  v8::Local<v8::Object> holder() const { return holder_; }

  template <class Lambda>
  Namespace& function(std::string_view name, Lambda lambda) {
    return add(name, detail::SignatureOf<Lambda>::overload(
                         [lambda = std::move(lambda)](const Call&, auto&&... arguments) {
                           return lambda(std::forward<decltype(arguments)>(arguments)...);
                         }));
  }

  // A method with a fixed receiver, which must outlive the realm's scripts.
  template <class Receiver, class Function>
  Namespace& method(std::string_view name, Receiver& receiver, Function body) {
    return add(name, detail::SignatureOf<Function>::overload(
                         [&receiver, body](const Call&, auto&&... arguments) {
                           return std::invoke(body, receiver,
                                              std::forward<decltype(arguments)>(arguments)...);
                         }));
  }

  template <class T>
  Namespace& constant(std::string_view name, const T& value) {
    defineProperty(realm_.isolate(), holder_, name, toScript(realm_, value),
                   static_cast<v8::PropertyAttribute>(v8::ReadOnly | v8::DontDelete));
    return *this;
  }

 private:
  Namespace& add(std::string_view name, Overload overload) {
    realm_.addOverload(holder_, name, nullptr, std::move(overload));
    return *this;
  }

  Realm& realm_;
  v8::Local<v8::Object> holder_;
};

// The script class of a native type. Giving a method's name twice adds an overload.
template <Wrapped T>
class Class {
 public:
  // Puts the constructor into `exports`.
  template <class Base = void>
  static Class define(Namespace exports, const std::string& name) {
    Realm& realm = exports.realm();
    realm.defineClass(typeid(T), name, realm.findClass(typeid(Base)));
    const Class type(realm);
    exports.constant(name, type.statics().holder());
    return type;
  }

  // Reopens a class that is already defined.
  explicit Class(Realm& realm) : realm_(realm), record_(*realm.findClass(typeid(T))) {}

  // `body` is a member function, or a plain function whose first parameter is a T&.
  template <class Function>
  Class& method(std::string_view name, Function body) {
    realm_.addOverload(
        prototype().holder(), name, &record_,
        detail::SignatureOf<Function>::overload([body](const Call& call, auto&&... arguments) {
          return std::invoke(body, *static_cast<T*>(call.receiver),
                             std::forward<decltype(arguments)>(arguments)...);
        }));
    return *this;
  }

  // Spares a busy method the choice between overloads, where one accepts all that the others do.
  template <class Function>
  Class& replaceMethod(std::string_view name, Function body) {
    realm_.clearOverloads(prototype().holder(), name);
    return method(name, body);
  }

  // A read-only attribute.
  template <class Function>
  Class& getter(std::string_view name, Function body) {
    method(name, body);
    v8::Isolate* isolate = realm_.isolate();
    const v8::Local<v8::Object> holder = prototype().holder();
    holder->SetAccessorProperty(toScript(isolate, name),
                                getProperty(isolate, holder, name).template As<v8::Function>());
    return *this;
  }

  Class& constructible(std::function<Ref<T>()> create) {
    record_.create = std::move(create);
    return *this;
  }

  Class& permanent() {
    record_.permanent = true;
    return *this;
  }

  Namespace statics() const { return {realm_, record_.constructor.Get(realm_.isolate())}; }
  Namespace prototype() const { return {realm_, record_.prototype.Get(realm_.isolate())}; }

 private:
  Realm& realm_;
  ClassRecord& record_;
};

}  // namespace webcl::glue
