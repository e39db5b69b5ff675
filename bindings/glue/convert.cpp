#include "glue/convert.h"

#include <algorithm>

#include "base/text.h"

namespace webcl::glue {
namespace {

base::Element elementOf(v8::Local<v8::Value> view) {
  using base::Element;
  if (view->IsFloat32Array()) return Element::Float32;
  if (view->IsUint32Array()) return Element::Uint32;
  if (view->IsInt32Array()) return Element::Int32;
  if (view->IsUint8Array() || view->IsUint8ClampedArray()) return Element::Uint8;
  if (view->IsFloat64Array()) return Element::Float64;
  if (view->IsInt8Array()) return Element::Int8;
  if (view->IsUint16Array()) return Element::Uint16;
  if (view->IsInt16Array()) return Element::Int16;
  if (view->IsBigInt64Array()) return Element::Int64;
  if (view->IsBigUint64Array()) return Element::Uint64;
  return compat::isFloat16Array(view) ? Element::Float16 : Element::Raw;
}

uint32_t lengthOf(const Argument& argument) {
  int64_t length = 0;
  if (argument.value->IsArray()) {
    length = argument.value.As<v8::Array>()->Length();
  } else {
    if (!argument.value->IsObject() || argument.value->IsFunction()) argument.refuse("an array");
    const Argument member = argument.member("length");
    if (member.value->IsUndefined()) argument.refuse("an array");
    length = std::max<int64_t>(member.toInteger(), 0);
  }
  if (length > Sequence::kMaxLength) {
    throw RangeError(base::concat("argument ", argument.index + 1, " has ", length,
                                  " elements; the limit is ", Sequence::kMaxLength));
  }
  return static_cast<uint32_t>(length);
}

}  // namespace

Argument Argument::member(std::string_view name) const {
  if (!value->IsObject()) refuse("an object");
  return part(getProperty(isolate(), value.As<v8::Object>(), name));
}

void Argument::refuse(std::string_view wanted) const {
  throw TypeError(base::concat("argument ", index + 1, " must be ", wanted, ", not ",
                               describe(isolate(), value)));
}

Sequence::Sequence(const Argument& argument) : argument_(argument), length_(lengthOf(argument)) {}

StagedView::operator base::ByteView() const {
  const auto view = argument.value.As<v8::ArrayBufferView>();
  std::shared_ptr<v8::BackingStore> store = view->Buffer()->GetBackingStore();
  if (compat::canShrink(*store)) argument.refuse("a view of a buffer that cannot be resized");
  const size_t size = view->ByteLength();
  auto* data = size == 0 ? nullptr : static_cast<std::byte*>(store->Data()) + view->ByteOffset();
  return {std::move(store), data, size, elementOf(view)};
}

struct Callback::State {
  Realm& realm;
  v8::Global<v8::Function> function;
  v8::Global<v8::Object> givenTo;
};

Callback::Callback(const Argument& argument) {
  if (!argument.value->IsFunction()) argument.refuse("a function");
  v8::Isolate* isolate = argument.isolate();
  state_ = std::make_shared<State>(State{argument.realm(),
                                         {isolate, argument.value.As<v8::Function>()},
                                         {isolate, argument.call.info.This()}});
}

void Callback::operator()(base::Scriptable* argument) const {
  Realm& realm = state_->realm;
  v8::Isolate* isolate = realm.isolate();
  const v8::HandleScope handles(isolate);
  const v8::Context::Scope entered(realm.context());
  v8::TryCatch uncaught(isolate);
  uncaught.SetVerbose(true);
  realm.guard([&] {
    v8::Local<v8::Value> value;
    if (argument != nullptr) value = realm.wrap(*argument);
    checked(state_->function.Get(isolate)->Call(realm.context(), v8::Undefined(isolate),
                                                value.IsEmpty() ? 0 : 1, &value));
  });
}

v8::Local<v8::Value> toUint8Array(v8::Isolate* isolate, const base::ByteView& bytes) {
  if (bytes.size > v8::Uint8Array::kMaxLength) throw RangeError("too many bytes for a typed array");
  const auto release = [](void*, size_t, void* owner) {
    delete static_cast<std::shared_ptr<void>*>(owner);
  };
  const auto buffer = v8::ArrayBuffer::New(
      isolate, v8::ArrayBuffer::NewBackingStore(bytes.data, bytes.size, release,
                                                new std::shared_ptr<void>(bytes.owner)));
  return v8::Uint8Array::New(buffer, 0, bytes.size);
}

}  // namespace webcl::glue
