#pragma once

#include "base/byte_view.h"
#include "glue/realm.h"
#include "host/array_buffer_allocator.h"
#include "host/loans.h"
#include "host/references.h"

namespace webcl::host {

// Turns the application's values into a script's, and back.
class Exchange {
 public:
  // `budget` is null if array buffers have no limit.
  Exchange(Host::Instance& host, const Limits& limits, std::shared_ptr<ArrayBudget> budget);

  v8::Local<v8::Value> toScript(const Value& value, std::string_view name = {}) {
    if (value.type() == Value::Type::Number) return v8::Number::New(isolate_, value.as<double>());
    return convert(value, name, 0);
  }
  // Empty unless it is a script's function. It lasts while the value does.
  v8::Local<v8::Function> borrowFunction(const Value& value) const {
    if (value.type() != Value::Type::Function || detail::ValueAccess::flag(value)) return {};
    return glue::compat::borrow(isolate_, references_.handleOf(value)).As<v8::Function>();
  }
  // Plain data is copied, and anything else is kept by reference.
  Value fromScript(v8::Local<v8::Value> value) {
    if (value->IsNumber()) return value.As<v8::Number>()->Value();
    return value->IsUndefined() ? Value() : copy(value, false);
  }
  Value reference(v8::Local<v8::Value> value) { return references_.keep(value); }

  Loans& loans() { return loans_; }
  // Counts bytes that are about to become a script's against the limit. Throws RangeError.
  void charge(base::ByteView& bytes);
  // Frees what the other side has dropped. No script may be running.
  void sweep() {
    references_.sweep();
    if (!collected_.empty()) std::exchange(collected_, {});
  }

 private:
  struct Exposed {
    Exchange& exchange;
    std::shared_ptr<Value::Function> body;
    std::string name;
    v8::Global<v8::Function> handle;
    std::list<Exposed>::iterator position;
  };
  class Copier;

  v8::Local<v8::Value> convert(const Value& value, std::string_view name, int depth);
  v8::Local<v8::Value> makeArray(const Elements& elements);
  v8::Local<v8::Value> makeFunction(const Value& function, std::string_view name);
  Value copy(v8::Local<v8::Value> value, bool arraysInPlace);
  Value argumentOf(v8::Local<v8::Value> value) {
    return value->IsNumber() ? Value(value.As<v8::Number>()->Value()) : copy(value, true);
  }
  void invoke(const Exposed& exposed, Value::Arguments arguments,
              v8::ReturnValue<v8::Value> returned);
  static void onCall(const v8::FunctionCallbackInfo<v8::Value>& info);

  Host::Instance& host_;
  glue::Realm& realm_;
  v8::Isolate* isolate_;
  uint64_t largestCopy_;
  std::shared_ptr<ArrayBudget> budget_;
  v8::Global<v8::Value> objectPrototype_;
  References references_;
  Loans loans_;
  std::list<Exposed> exposed_;
  // The collector must not run the application's destructors, so they wait here.
  std::list<Exposed> collected_;
};

}  // namespace webcl::host
