#include "host/exchange.h"

#include "base/text.h"
#include "host/instance.h"
#include "host/typed_arrays.h"

namespace webcl::host {
namespace {

using detail::ValueAccess;
using glue::checked;
using Type = Value::Type;

constexpr int kMaxDepth = 100;

void requireDepth(int depth) {
  if (depth > kMaxDepth) {
    throw glue::RangeError(base::concat("the value contains itself, or is nested more than ",
                                        kMaxDepth, " deep, so it cannot be copied"));
  }
}

// A copy can be far larger than its original, which may hold the same part many times.
uint64_t largestCopy(const Limits& limits) {
  constexpr uint64_t kLargest = uint64_t{2} << 30;
  if (limits.heapBytes == 0 || limits.arrayBufferBytes == 0) return kLargest;
  const uint64_t both =
      std::min(limits.heapBytes, kLargest) + std::min(limits.arrayBufferBytes, kLargest);
  return std::min(4 * both, kLargest);
}

}  // namespace

// The copying of one value out of the script.
class Exchange::Copier {
 public:
  Copier(Exchange& exchange, bool arraysInPlace)
      : exchange_(exchange),
        isolate_(exchange.isolate_),
        context_(exchange.realm_.context()),
        arraysInPlace_(arraysInPlace),
        bytesLeft_(exchange.largestCopy_) {}

  Value copy(v8::Local<v8::Value> value, int depth) {
    if (value->IsNumber()) return value.As<v8::Number>()->Value();
    if (value->IsString()) return copyText(value.As<v8::String>());
    if (value->IsUndefined()) return {};
    if (value->IsNull()) return nullptr;
    if (value->IsBoolean()) return value->IsTrue();
    if (value->IsArrayBufferView()) return copyView(value.As<v8::ArrayBufferView>());
    if (value->IsArrayBuffer()) {
      const auto buffer = value.As<v8::ArrayBuffer>();
      return copyBytes(ElementType::Uint8, buffer, 0, buffer->ByteLength());
    }
    if (value->IsArray()) return copyArray(value.As<v8::Array>(), depth + 1);
    if (value->IsBigInt()) return copyBigInt(value.As<v8::BigInt>());
    return isPlain(value) ? copyObject(value.As<v8::Object>(), depth + 1)
                          : exchange_.reference(value);
  }

 private:
  void spend(uint64_t bytes) {
    if (exchange_.host_.isInterrupted()) throw base::Interrupted();
    if (bytes > bytesLeft_) {
      throw glue::RangeError(base::concat("a copy of the value would take more than ",
                                          exchange_.largestCopy_, " bytes"));
    }
    bytesLeft_ -= bytes;
  }

  void openContainer(uint64_t parts, size_t partSize, int depth) {
    constexpr uint64_t kOverhead = 256;
    requireDepth(depth);
    spend(kOverhead + parts * partSize);
  }

  bool isPlain(v8::Local<v8::Value> value) const {
    if (!value->IsObject() || value->IsFunction() || value->IsProxy() ||
        value->IsModuleNamespaceObject()) {
      return false;
    }
    const v8::Local<v8::Value> prototype = glue::compat::prototypeOf(value.As<v8::Object>());
    return prototype->IsNull() || exchange_.objectPrototype_ == prototype;
  }

  std::string copyText(v8::Local<v8::String> text) {
    spend(text->Length());
    return glue::toUtf8(isolate_, text);
  }

  Value copyBigInt(v8::Local<v8::BigInt> integer) {
    if (integer->WordCount() > 1) return exchange_.reference(integer);
    int negative = 0;
    int words = 1;
    uint64_t magnitude = 0;
    integer->ToWordsArray(&negative, &words, &magnitude);
    return ValueAccess::bigInt(negative != 0, magnitude);
  }

  Value copyView(v8::Local<v8::ArrayBufferView> view) {
    const v8::Local<v8::ArrayBuffer> buffer = view->Buffer();
    return copyBytes(elementTypeOf(view), buffer, view->ByteOffset(), view->ByteLength());
  }

  Value copyBytes(ElementType type, v8::Local<v8::ArrayBuffer> buffer, size_t offset, size_t size) {
    if (size == 0) return Value::typedArray(type, {});
    std::shared_ptr<v8::BackingStore> store = buffer->GetBackingStore();
    const std::span bytes(static_cast<std::byte*>(store->Data()) + offset, size);
    if (exchange_.loans_.isLent(*store)) {
      // It is the application's own memory, and holding the store would keep the loan from ending.
      store = nullptr;
    } else if (!arraysInPlace_ || glue::compat::canShrink(*store)) {
      spend(size);
      return Value::typedArray(type, bytes);
    }
    return ValueAccess::make(Type::TypedArray,
                             std::make_shared<Elements>(Elements{type, bytes, std::move(store)}));
  }

  Value copyArray(v8::Local<v8::Array> array, int depth) {
    const uint32_t length = array->Length();
    openContainer(length, sizeof(Value), depth);
    Value::Array items;
    items.reserve(length);
    for (uint32_t index = 0; index < length; ++index) {
      const v8::HandleScope handles(isolate_);
      spend(0);
      items.push_back(copy(checked(array->Get(context_, index)), depth));
    }
    return items;
  }

  Value copyObject(v8::Local<v8::Object> object, int depth) {
    const v8::HandleScope handles(isolate_);
    const v8::Local<v8::Array> names = checked(object->GetOwnPropertyNames(
        context_, static_cast<v8::PropertyFilter>(v8::ONLY_ENUMERABLE | v8::SKIP_SYMBOLS),
        v8::KeyConversionMode::kConvertToString));
    openContainer(names->Length(), sizeof(Value::Member), depth);
    std::vector<std::pair<v8::Local<v8::String>, v8::Local<v8::Value>>> parts;
    for (uint32_t index = 0; index < names->Length(); ++index) {
      const auto name = checked(names->Get(context_, index)).As<v8::String>();
      const v8::Local<v8::Value> part = checked(object->Get(context_, name));
      // Its methods need the object itself.
      if (part->IsFunction()) return exchange_.reference(object);
      parts.emplace_back(name, part);
    }
    Value::Object members;
    members.reserve(parts.size());
    for (const auto& [name, part] : parts) members.emplace_back(copyText(name), copy(part, depth));
    return members;
  }

  Exchange& exchange_;
  v8::Isolate* isolate_;
  v8::Local<v8::Context> context_;
  bool arraysInPlace_;
  uint64_t bytesLeft_;
};

Exchange::Exchange(Host::Instance& host, const Limits& limits, std::shared_ptr<ArrayBudget> budget)
    : host_(host),
      realm_(host.realm()),
      isolate_(host.isolate()),
      largestCopy_(largestCopy(limits)),
      budget_(std::move(budget)),
      objectPrototype_(isolate_, glue::compat::prototypeOf(v8::Object::New(isolate_))),
      references_(isolate_),
      loans_(host) {}

Value Exchange::copy(v8::Local<v8::Value> value, bool arraysInPlace) {
  return Copier(*this, arraysInPlace).copy(value, 0);
}

v8::Local<v8::Value> Exchange::convert(const Value& value, std::string_view name, int depth) {
  requireDepth(depth);
  switch (value.type()) {
    case Type::Undefined:
      return v8::Undefined(isolate_);
    case Type::Null:
      return v8::Null(isolate_);
    case Type::Boolean:
      return v8::Boolean::New(isolate_, value.as<bool>());
    case Type::Number:
      return toScript(value);
    case Type::String:
      return glue::toScript(isolate_, value.as<std::string_view>());
    case Type::BigInt: {
      const uint64_t magnitude = ValueAccess::magnitude(value);
      return checked(v8::BigInt::NewFromWords(realm_.context(), ValueAccess::flag(value) ? 1 : 0, 1,
                                              &magnitude));
    }
    case Type::Array: {
      std::vector<v8::Local<v8::Value>> items;
      items.reserve(value.size());
      for (const Value& item : value.items()) items.push_back(convert(item, {}, depth + 1));
      return v8::Array::New(isolate_, items.data(), items.size());
    }
    case Type::Object: {
      const v8::Local<v8::Object> object = v8::Object::New(isolate_);
      for (const auto& [key, member] : value.members()) {
        glue::defineProperty(isolate_, object, key, convert(member, key, depth + 1));
      }
      return object;
    }
    case Type::TypedArray:
      return ValueAccess::flag(value) ? loans_.arrayOf(value)
                                      : makeArray(ValueAccess::data<Elements>(value));
    case Type::Function:
    case Type::Reference:
      break;
  }
  return ValueAccess::flag(value) ? makeFunction(value, name)
                                  : references_.handleOf(value).Get(isolate_);
}

void Exchange::charge(base::ByteView& bytes) {
  if (!budget_) return;
  if (!budget_->take(bytes.size)) {
    isolate_->LowMemoryNotification();
    if (!budget_->take(bytes.size)) {
      throw glue::RangeError(base::concat("there is no room for ", bytes.size,
                                          " bytes: the application limits array buffers to ",
                                          budget_->limit()));
    }
  }
  bytes.owner = {nullptr, [budget = budget_, size = bytes.size, owner = bytes.owner](void*) {
                   budget->giveBack(size);
                 }};
}

v8::Local<v8::Value> Exchange::makeArray(const Elements& elements) {
  base::ByteView bytes = base::allocateZeroed(elements.bytes.size());
  charge(bytes);
  std::ranges::copy(elements.bytes, bytes.data);
  return makeTypedArray(elements,
                        glue::toUint8Array(isolate_, bytes).As<v8::Uint8Array>()->Buffer());
}

v8::Local<v8::Value> Exchange::makeFunction(const Value& function, std::string_view name) {
  Exposed& exposed = exposed_.emplace_front(
      Exposed{*this, ValueAccess::share<Value::Function>(function), std::string(name), {}, {}});
  exposed.position = exposed_.begin();
  const v8::Local<v8::Function> made = checked(
      v8::Function::New(realm_.context(), onCall, glue::compat::external(isolate_, &exposed), 0,
                        v8::ConstructorBehavior::kThrow));
  made->SetName(glue::toScript(isolate_, name));
  exposed.handle.Reset(isolate_, made);
  exposed.handle.SetWeak(
      &exposed,
      [](const v8::WeakCallbackInfo<Exposed>& info) {
        Exposed& dead = *info.GetParameter();
        dead.handle.Reset();
        Exchange& exchange = dead.exchange;
        exchange.collected_.splice(exchange.collected_.end(), exchange.exposed_, dead.position);
      },
      v8::WeakCallbackType::kParameter);
  return made;
}

void Exchange::onCall(const v8::FunctionCallbackInfo<v8::Value>& info) {
  const auto& exposed = *static_cast<const Exposed*>(glue::compat::pointerIn(info.Data()));
  Exchange& self = exposed.exchange;
  // The usual counts need no allocation.
  const auto callWith = [&]<int... kIndex>(std::integer_sequence<int, kIndex...>) {
    const std::array<Value, sizeof...(kIndex)> arguments{self.argumentOf(info[kIndex])...};
    self.invoke(exposed, arguments, info.GetReturnValue());
  };
  self.realm_.guard([&] {
    switch (info.Length()) {
      case 0:
        return callWith(std::make_integer_sequence<int, 0>());
      case 1:
        return callWith(std::make_integer_sequence<int, 1>());
      case 2:
        return callWith(std::make_integer_sequence<int, 2>());
      case 3:
        return callWith(std::make_integer_sequence<int, 3>());
      case 4:
        return callWith(std::make_integer_sequence<int, 4>());
      default:
        break;
    }
    Value::Array arguments;
    arguments.reserve(info.Length());
    for (int index = 0; index < info.Length(); ++index) {
      arguments.push_back(self.argumentOf(info[index]));
    }
    self.invoke(exposed, arguments, info.GetReturnValue());
  });
}

void Exchange::invoke(const Exposed& exposed, Value::Arguments arguments,
                      v8::ReturnValue<v8::Value> returned) {
  const auto explain = [&](std::string_view what) {
    if (host_.isInterrupted()) throw base::Interrupted();
    return exposed.name.empty() ? std::string(what) : base::concat(exposed.name, ": ", what);
  };
  const Value result = [&] {
    try {
      const Host::Instance::InApplication inApplication(host_);
      return (*exposed.body)(arguments);
    } catch (const TypeError& error) {
      throw glue::TypeError(explain(error.what()));
    } catch (const std::exception& error) {
      throw std::runtime_error(explain(error.what()));
    } catch (...) {
      throw std::runtime_error(
          explain("the application threw something that is no std::exception"));
    }
  }();
  if (host_.isInterrupted()) throw base::Interrupted();
  if (result.type() != Type::Undefined) returned.Set(toScript(result));
}

}  // namespace webcl::host
