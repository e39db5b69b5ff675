#include "glue/values.h"

#include "base/text.h"

namespace webcl::glue {
namespace {

v8::Local<v8::String> makeString(v8::Isolate* isolate, std::string_view text,
                                 v8::NewStringType type) {
  v8::Local<v8::String> string;
  if (text.size() > static_cast<size_t>(v8::String::kMaxLength) ||
      !v8::String::NewFromUtf8(isolate, text.data(), type, static_cast<int>(text.size()))
           .ToLocal(&string)) {
    throw RangeError(base::concat("a text of ", text.size(), " bytes is too long for a string"));
  }
  return string;
}

v8::Local<v8::String> propertyName(v8::Isolate* isolate, std::string_view name) {
  return makeString(isolate, name, v8::NewStringType::kInternalized);
}

}  // namespace

v8::Local<v8::String> toScript(v8::Isolate* isolate, std::string_view text) {
  return makeString(isolate, text, v8::NewStringType::kNormal);
}

std::string toUtf8(v8::Isolate* isolate, v8::Local<v8::String> text) {
  const v8::String::Utf8Value utf8(isolate, text);
  return *utf8 == nullptr ? std::string() : std::string(*utf8, utf8.length());
}

std::string toText(v8::Isolate* isolate, v8::Local<v8::Value> value) {
  return toUtf8(isolate, checked(value->ToString(isolate->GetCurrentContext())));
}

std::string describe(v8::Isolate* isolate, v8::Local<v8::Value> value) {
  if (value->IsNullOrUndefined() || value->IsBoolean()) return toText(isolate, value);
  if (value->IsNumber()) return "the number " + toText(isolate, value);
  const bool byClass = value->IsObject() && !value->IsFunction();
  const std::string kind = toUtf8(
      isolate, byClass ? value.As<v8::Object>()->GetConstructorName() : value->TypeOf(isolate));
  return (kind.find_first_of("AEIO") == 0 ? "an " : "a ") + kind;
}

v8::Local<v8::Value> getProperty(v8::Isolate* isolate, v8::Local<v8::Object> object,
                                 std::string_view name) {
  return checked(object->Get(isolate->GetCurrentContext(), propertyName(isolate, name)));
}

void defineProperty(v8::Isolate* isolate, v8::Local<v8::Object> object, std::string_view name,
                    v8::Local<v8::Value> value, v8::PropertyAttribute attributes) {
  checked(object->DefineOwnProperty(isolate->GetCurrentContext(), propertyName(isolate, name),
                                    value, attributes));
}

void terminateNow(v8::Isolate* isolate) {
  isolate->TerminateExecution();
  // V8 only notes the request, and acts on it when script next passes a loop or a call.
  const v8::Local<v8::Context> context = isolate->GetCurrentContext();
  checked(checked(v8::Script::Compile(context, toScript(isolate, "for (;;);")))->Run(context));
  throw Pending();
}

}  // namespace webcl::glue
