#pragma once

#include "webcl/value.h"

namespace webcl::host {

// What a typed array's Value points to.
struct Elements {
  ElementType type = ElementType::Uint8;
  std::span<std::byte> bytes;
  std::shared_ptr<void> owner;
};

}  // namespace webcl::host

namespace webcl::detail {

// The inside of a Value. Its flag marks a negative BigInt, a function of the application's, and a
// typed array that is a Loan's.
struct ValueAccess {
  static Value make(Value::Type type, std::shared_ptr<void> data, bool flag = false) {
    Value value;
    value.type_ = type;
    value.flag_ = flag;
    value.data_ = std::move(data);
    return value;
  }
  static Value bigInt(bool negative, uint64_t magnitude) {
    Value value = Value::bigInt(magnitude);
    value.flag_ = negative;
    return value;
  }

  static bool flag(const Value& value) { return value.flag_; }
  static uint64_t magnitude(const Value& value) { return value.bits_; }
  template <class T>
  static T& data(const Value& value) {
    return *static_cast<T*>(value.data_.get());
  }
  template <class T>
  static std::shared_ptr<T> share(const Value& value) {
    return std::static_pointer_cast<T>(value.data_);
  }
};

}  // namespace webcl::detail
