#include "glue/realm.h"

#include <algorithm>

#include "base/inbox.h"
#include "base/text.h"

namespace webcl::glue {
namespace {

const Overload& chooseOverload(const Call& call) {
  const std::vector<Overload>& overloads = call.method.overloads;
  for (size_t index = overloads.size() - 1; index > 0; --index) {
    if (overloads[index].matches(call)) return overloads[index];
  }
  return overloads.front();
}

}  // namespace

class Realm::Wrapper final : public base::Wrapper {
 public:
  Wrapper(Realm& realm, v8::Local<v8::Object> handle, Ref<base::Scriptable> object)
      : realm_(realm), handle_(realm.isolate(), handle), object_(std::move(object)) {
    compat::setPointerField(handle, kObjectField, object_.get());
    object_->setWrapper(this);
  }
  Wrapper(const Wrapper&) = delete;
  Wrapper& operator=(const Wrapper&) = delete;
  ~Wrapper() { object_->setWrapper(nullptr); }

  v8::Local<v8::Object> handle() const { return handle_.Get(realm_.isolate()); }

  void eraseWhenCollected(std::list<Wrapper>::iterator position) {
    position_ = position;
    handle_.SetWeak(this, onCollected, v8::WeakCallbackType::kParameter);
  }

  // The link lives in V8's heap, so that a cycle through a script's own properties is collected.
  void parentChanged() override {
    if (base::Scriptable* parent = object_->parent()) {
      handle()->SetInternalField(kParentField, realm_.wrap(*parent));
    }
  }

 private:
  static void onCollected(const v8::WeakCallbackInfo<Wrapper>& info) {
    Wrapper* wrapper = info.GetParameter();
    wrapper->handle_.Reset();
    wrapper->realm_.wrappers_.erase(wrapper->position_);
  }

  Realm& realm_;
  v8::Global<v8::Object> handle_;
  Ref<base::Scriptable> object_;
  std::list<Wrapper>::iterator position_;
};

Realm::Realm(v8::Isolate* isolate, v8::Local<v8::Context> context)
    : isolate_(isolate), context_(isolate, context) {}

Realm::~Realm() = default;

ClassRecord& Realm::defineClass(const std::type_info& type, std::string name,
                                const ClassRecord* base) {
  ClassRecord& record = *classes_.emplace_back(&type, std::make_unique<ClassRecord>()).second;
  record.name = std::move(name);
  record.realm = this;

  const auto shape =
      v8::FunctionTemplate::New(isolate_, onConstruct, compat::external(isolate_, &record));
  const v8::Local<v8::String> className = toScript(isolate_, record.name);
  shape->SetClassName(className);
  shape->ReadOnlyPrototype();
  shape->InstanceTemplate()->SetInternalFieldCount(kFieldCount);
  shape->PrototypeTemplate()->Set(v8::Symbol::GetToStringTag(isolate_), className,
                                  static_cast<v8::PropertyAttribute>(v8::ReadOnly | v8::DontEnum));
  if (base != nullptr) shape->Inherit(base->functionTemplate.Get(isolate_));

  const v8::Local<v8::Function> constructor = checked(shape->GetFunction(context()));
  if (base != nullptr) {
    checked(compat::setPrototype(context(), constructor, base->constructor.Get(isolate_)));
  }
  record.functionTemplate.Reset(isolate_, shape);
  record.instanceTemplate.Reset(isolate_, shape->InstanceTemplate());
  record.constructor.Reset(isolate_, constructor);
  record.prototype.Reset(isolate_,
                         getProperty(isolate_, constructor, "prototype").As<v8::Object>());
  return record;
}

// A type of another library can have a second type_info.
ClassRecord* Realm::findClassByName(const std::type_info& type) {
  for (const auto& [key, record] : classes_) {
    if (*key == type) return record.get();
  }
  return nullptr;
}

void Realm::addOverload(v8::Local<v8::Object> holder, std::string_view name,
                        const ClassRecord* receiverClass, Overload overload) {
  const auto existing = std::find_if(methods_.begin(), methods_.end(), [&](const Method& method) {
    return method.name == name && method.holder == holder;
  });
  if (existing != methods_.end()) {
    existing->overloads.push_back(std::move(overload));
    return;
  }
  Method& method = methods_.emplace_back(
      Method{this, std::string(name), receiverClass, {isolate_, holder}, {std::move(overload)}});
  const v8::Local<v8::Function> function = checked(
      v8::Function::New(context(), onCall, compat::external(isolate_, &method),
                        method.overloads[0].requiredArguments, v8::ConstructorBehavior::kThrow));
  function->SetName(toScript(isolate_, name));
  defineProperty(isolate_, holder, name, function);
}

void Realm::clearOverloads(v8::Local<v8::Object> holder, std::string_view name) {
  for (Method& method : methods_) {
    if (method.name == name && method.holder == holder) method.overloads.clear();
  }
}

void Realm::defineLazyGlobal(std::string_view name, std::function<v8::Local<v8::Value>()> compute) {
  const auto getter = [](v8::Local<v8::Name>, const v8::PropertyCallbackInfo<v8::Value>& info) {
    const auto& global = *static_cast<LazyGlobal*>(compat::pointerIn(info.Data()));
    global.realm->guard([&] { info.GetReturnValue().Set(global.compute()); });
  };
  LazyGlobal& global = lazyGlobals_.emplace_back(LazyGlobal{this, std::move(compute)});
  checked(context()->Global()->SetLazyDataProperty(context(), toScript(isolate_, name), getter,
                                                   compat::external(isolate_, &global),
                                                   v8::DontEnum));
}

void Realm::addErrorTranslator(ErrorTranslator translator) {
  translators_.push_back(std::move(translator));
}

v8::Local<v8::Object> Realm::wrap(base::Scriptable& object) {
  if (object.wrapper() != nullptr) return static_cast<Wrapper*>(object.wrapper())->handle();
  const ClassRecord* record = findClass(typeid(object));
  if (record == nullptr) throw std::logic_error("a native object has no script class");
  Ref<base::Scriptable> owner = object.shared_from_this();
  const v8::Local<v8::Object> handle =
      checked(compat::borrow(isolate_, record->instanceTemplate)->NewInstance(context()));
  attach(handle, std::move(owner), record->permanent);
  return handle;
}

void Realm::attach(v8::Local<v8::Object> handle, Ref<base::Scriptable> object, bool permanent) {
  Wrapper& wrapper = wrappers_.emplace_front(*this, handle, std::move(object));
  if (!permanent) wrapper.eraseWhenCollected(wrappers_.begin());
  wrapper.parentChanged();
}

void Realm::onCall(const v8::FunctionCallbackInfo<v8::Value>& info) {
  const auto& method = *static_cast<const Method*>(compat::pointerIn(info.Data()));
  Realm& realm = *method.realm;
  const base::Profile::Span span(realm.profile_, base::Profile::Kind::Call, method.name);
  const Call call{realm, method, info, realm.unwrap(info.This(), method.receiverClass)};
  realm.guard(
      [&] {
        if (method.receiverClass != nullptr && call.receiver == nullptr) {
          throw TypeError(base::concat("`this` must be a ", method.receiverClass->name, ", not ",
                                       describe(realm.isolate(), info.This())));
        }
        const Overload& overload = chooseOverload(call);
        if (info.Length() < overload.requiredArguments) {
          throw TypeError(base::concat("needs ", overload.requiredArguments,
                                       overload.requiredArguments == 1 ? " argument" : " arguments",
                                       ", but got ", info.Length()));
        }
        overload.invoke(call);
      },
      &call);
}

void Realm::onConstruct(const v8::FunctionCallbackInfo<v8::Value>& info) {
  const auto& record = *static_cast<const ClassRecord*>(compat::pointerIn(info.Data()));
  record.realm->guard([&] {
    // A stack trace hook can see the instance of a refused `new`, so it must hold no stale pointer.
    if (info.IsConstructCall()) compat::setPointerField(info.This(), kObjectField, nullptr);
    if (!record.create) throw TypeError("Illegal constructor: " + record.name);
    if (!info.IsConstructCall()) throw TypeError(record.name + " must be called with `new`");
    record.realm->attach(info.This(), record.create(), record.permanent);
  });
}

void Realm::throwIntoScript(const std::exception& error, const Call* call) noexcept {
  try {
    if (dynamic_cast<const Pending*>(&error) != nullptr) return;
    if (dynamic_cast<const base::Interrupted*>(&error) != nullptr) terminateNow(isolate_);
    isolate_->ThrowException(translate(error, call));
  } catch (const Pending&) {
    // What V8 raised while we made the error takes its place.
  } catch (const std::exception&) {
    isolate_->ThrowException(v8::Exception::RangeError(v8::String::NewFromUtf8Literal(
        isolate_, "an operation failed, and there is no room for its message")));
  }
}

v8::Local<v8::Value> Realm::translate(const std::exception& error, const Call* call) {
  std::string prefix;
  if (call != nullptr) {
    for (const ErrorTranslator& translator : translators_) {
      const v8::Local<v8::Value> translated = translator(error, *call);
      if (!translated.IsEmpty()) return translated;
    }
    prefix = call->method.name + ": ";
  }
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr) {
    return v8::Exception::RangeError(toScript(isolate_, prefix + "out of memory"));
  }
  const v8::Local<v8::String> message = toScript(isolate_, prefix + error.what());
  if (dynamic_cast<const TypeError*>(&error) != nullptr) return v8::Exception::TypeError(message);
  if (dynamic_cast<const RangeError*>(&error) != nullptr) return v8::Exception::RangeError(message);
  return v8::Exception::Error(message);
}

}  // namespace webcl::glue
