#pragma once

#include <deque>
#include <functional>
#include <list>
#include <string>
#include <typeinfo>
#include <vector>

#include "base/profile.h"
#include "base/scriptable.h"
#include "glue/values.h"

namespace webcl::glue {

class Realm;
struct Method;

// One call from a script into native code.
struct Call {
  Realm& realm;
  const Method& method;
  const v8::FunctionCallbackInfo<v8::Value>& info;
  base::Scriptable* receiver;
};

struct Overload {
  int requiredArguments;
  bool (*matches)(const Call&);
  std::function<void(const Call&)> invoke;
};

struct ClassRecord {
  std::string name;
  v8::Global<v8::FunctionTemplate> functionTemplate;
  v8::Global<v8::ObjectTemplate> instanceTemplate;
  v8::Global<v8::Function> constructor;
  v8::Global<v8::Object> prototype;
  // What `new` makes; without it, `new` is refused.
  std::function<Ref<base::Scriptable>()> create;
  // Wrappers that are never collected, for objects that a script can find again from nothing.
  bool permanent = false;
  Realm* realm = nullptr;
};

// A script function with native bodies. The last overload that matches the arguments is called;
// if none does, the first, whose conversions then say what is wrong.
struct Method {
  Realm* realm;
  std::string name;
  const ClassRecord* receiverClass;
  v8::Global<v8::Object> holder;
  std::vector<Overload> overloads;
};

// The classes, functions and wrappers of one V8 context. It must be destroyed before the isolate,
// and no script may run in the context afterwards.
class Realm {
 public:
  // Makes the script's error for a C++ exception, or returns an empty handle to pass it on.
  using ErrorTranslator = std::function<v8::Local<v8::Value>(const std::exception&, const Call&)>;

  Realm(v8::Isolate* isolate, v8::Local<v8::Context> context);
  Realm(const Realm&) = delete;
  Realm& operator=(const Realm&) = delete;
  ~Realm();

  v8::Isolate* isolate() const { return isolate_; }
  v8::Local<v8::Context> context() const { return compat::borrow(isolate_, context_); }

  ClassRecord& defineClass(const std::type_info& type, std::string name, const ClassRecord* base);
  // Null for a class that this realm does not have.
  ClassRecord* findClass(const std::type_info& type) {
    for (auto entry = classes_.rbegin(); entry != classes_.rend(); ++entry) {
      if (entry->first == &type) return entry->second.get();
    }
    return findClassByName(type);
  }

  // Makes `holder[name]`, or adds an overload to it.
  void addOverload(v8::Local<v8::Object> holder, std::string_view name,
                   const ClassRecord* receiverClass, Overload overload);

  // Drops the overloads of `holder[name]`, for one that is to take the place of them all.
  void clearOverloads(v8::Local<v8::Object> holder, std::string_view name);

  // Makes a global whose value is computed when it is first read.
  void defineLazyGlobal(std::string_view name, std::function<v8::Local<v8::Value>()> compute);

  void addErrorTranslator(ErrorTranslator translator);
  void setProfile(base::Profile* profile) { profile_ = profile; }

  v8::Local<v8::Object> wrap(base::Scriptable& object);
  // Null unless the value is an instance of the class.
  base::Scriptable* unwrap(v8::Local<v8::Value> value, const ClassRecord* type) const {
    if (type == nullptr || !compat::borrow(isolate_, type->functionTemplate)->HasInstance(value)) {
      return nullptr;
    }
    return static_cast<base::Scriptable*>(
        compat::pointerField(value.As<v8::Object>(), kObjectField));
  }
  template <class T>
  T* unwrap(v8::Local<v8::Value> value) {
    return static_cast<T*>(unwrap(value, findClass(typeid(T))));
  }

  // Runs native code on behalf of V8: a C++ exception becomes a script exception.
  template <class Body>
  void guard(const Body& body, const Call* call = nullptr) noexcept {
    try {
      body();
    } catch (const std::exception& error) {
      throwIntoScript(error, call);
    }
  }

 private:
  enum Field : uint8_t { kObjectField, kParentField, kFieldCount };
  class Wrapper;
  struct LazyGlobal {
    Realm* realm;
    std::function<v8::Local<v8::Value>()> compute;
  };

  static void onCall(const v8::FunctionCallbackInfo<v8::Value>& info);
  static void onConstruct(const v8::FunctionCallbackInfo<v8::Value>& info);
  ClassRecord* findClassByName(const std::type_info& type);
  void attach(v8::Local<v8::Object> handle, Ref<base::Scriptable> object, bool permanent);
  void throwIntoScript(const std::exception& error, const Call* call) noexcept;
  v8::Local<v8::Value> translate(const std::exception& error, const Call* call);

  v8::Isolate* isolate_;
  v8::Global<v8::Context> context_;
  base::Profile* profile_ = nullptr;
  // Searched on every call, so the keys lie side by side.
  std::vector<std::pair<const std::type_info*, std::unique_ptr<ClassRecord>>> classes_;
  std::deque<Method> methods_;
  std::deque<LazyGlobal> lazyGlobals_;
  std::vector<ErrorTranslator> translators_;
  std::list<Wrapper> wrappers_;
};

}  // namespace webcl::glue
