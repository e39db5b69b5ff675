#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>

#include "base/byte_view.h"
#include "base/text.h"
#include "host/value_access.h"

namespace webcl {
namespace {

using detail::ValueAccess;
using host::Elements;
using Type = Value::Type;

template <class T>
Value elementAt(const std::byte* address) {
  T element;
  std::memcpy(&element, address, sizeof element);
  if constexpr (std::integral<T> && sizeof(T) == 8) {
    return Value::bigInt(element);
  } else {
    return element;
  }
}

struct ElementRow {
  base::Element element;
  Value (*read)(const std::byte*);
};

// In the order of ElementType.
constexpr ElementRow kElementRows[] = {
    {base::Element::Int8, elementAt<int8_t>},   {base::Element::Uint8, elementAt<uint8_t>},
    {base::Element::Int16, elementAt<int16_t>}, {base::Element::Uint16, elementAt<uint16_t>},
    {base::Element::Int32, elementAt<int32_t>}, {base::Element::Uint32, elementAt<uint32_t>},
    {base::Element::Int64, elementAt<int64_t>}, {base::Element::Uint64, elementAt<uint64_t>},
    {base::Element::Float32, elementAt<float>}, {base::Element::Float64, elementAt<double>},
};

const ElementRow& rowOf(ElementType type) {
  const auto index = static_cast<size_t>(type);
  if (index >= std::size(kElementRows)) throw TypeError(base::concat(index, " is no ElementType"));
  return kElementRows[index];
}

std::string describe(ElementType type) {
  const std::string_view name = base::traitsOf(rowOf(type).element).arrayName;
  return base::concat(name.starts_with('I') ? "an " : "a ", name);
}

std::string describe(const Value& value) {
  switch (value.type()) {
    case Type::Undefined:
      return "undefined";
    case Type::Null:
      return "null";
    case Type::Boolean:
      return "a boolean";
    case Type::Number: {
      std::array<char, 32> digits{};
      std::to_chars(digits.data(), &digits.back(), value.as<double>());
      return base::concat("the number ", digits.data());
    }
    case Type::BigInt:
      return base::concat(ValueAccess::flag(value) ? "-" : "", ValueAccess::magnitude(value), "n");
    case Type::String:
      return "a string";
    case Type::Array:
      return "an array";
    case Type::Object:
      return "an object";
    case Type::TypedArray:
      return describe(value.elementType());
    case Type::Function:
      return "a function";
    case Type::Reference:
      break;
  }
  return "a reference to something that is not plain data";
}

}  // namespace

size_t sizeOf(ElementType type) {
  return base::traitsOf(rowOf(type).element).size;
}

Value::Value(std::string text)
    : type_(Type::String), data_(std::make_shared<std::string>(std::move(text))) {}

Value::Value(Array items) : type_(Type::Array), data_(std::make_shared<Array>(std::move(items))) {}

Value::Value(Object members)
    : type_(Type::Object), data_(std::make_shared<Object>(std::move(members))) {}

Value Value::typedArray(ElementType type, std::span<const std::byte> bytes) {
  const size_t size = bytes.size() - bytes.size() % sizeOf(type);
  const base::ByteView copy = base::allocateZeroed(size);
  std::copy_n(bytes.data(), size, copy.data);
  return ValueAccess::make(
      Type::TypedArray, std::make_shared<Elements>(Elements{type, {copy.data, size}, copy.owner}));
}

Value Value::function(Function body) {
  return ValueAccess::make(Type::Function, std::make_shared<Function>(std::move(body)), true);
}

void Value::refuse(std::string_view wanted) const {
  throw TypeError(base::concat("expected ", wanted, ", but got ", describe(*this)));
}

void Value::refuseArgument(size_t index, const TypeError& cause) {
  throw TypeError(base::concat("argument ", index + 1, ": ", cause.what()));
}

uint64_t Value::integerWithin(int64_t lowest, uint64_t highest) const {
  bool isInteger = type_ == Type::BigInt;
  bool negative = flag_;
  uint64_t magnitude = bits_;
  if (type_ == Type::Number) {
    const double size = std::abs(as<double>());
    negative = as<double>() < 0;
    magnitude = size < 0x1p64 ? static_cast<uint64_t>(size) : 0;
    isInteger = static_cast<double>(magnitude) == size;
  }
  if (!isInteger || magnitude > (negative ? 0 - static_cast<uint64_t>(lowest) : highest)) {
    refuse(base::concat("an integer from ", lowest, " to ", highest));
  }
  return negative ? 0 - magnitude : magnitude;
}

std::string_view Value::text() const {
  if (type_ != Type::String) refuse("a string");
  return ValueAccess::data<std::string>(*this);
}

std::span<const Value> Value::items() const {
  if (type_ != Type::Array) refuse("an array");
  return ValueAccess::data<Array>(*this);
}

std::span<const Value::Member> Value::members() const {
  if (type_ != Type::Object) refuse("an object");
  return ValueAccess::data<Object>(*this);
}

ElementType Value::elementType() const {
  if (type_ != Type::TypedArray) refuse("a typed array");
  return ValueAccess::data<Elements>(*this).type;
}

std::span<std::byte> Value::bytes() const {
  return bytesOf(elementType());
}

std::span<std::byte> Value::bytesOf(ElementType wanted) const {
  if (type_ != Type::TypedArray || elementType() != wanted) refuse(describe(wanted));
  return ValueAccess::data<Elements>(*this).bytes;
}

size_t Value::size() const {
  if (type_ == Type::Array) return items().size();
  if (type_ == Type::Object) return members().size();
  return type_ == Type::TypedArray ? bytes().size() / sizeOf(elementType()) : 0;
}

Value Value::operator[](size_t index) const {
  if (type_ == Type::Object || index >= size()) return {};
  if (type_ == Type::Array) return items()[index];
  return rowOf(elementType()).read(&bytes()[index * sizeOf(elementType())]);
}

Value Value::operator[](std::string_view name) const {
  if (type_ != Type::Object) return {};
  const auto found = std::ranges::find(members(), name, &Member::first);
  return found == members().end() ? Value() : found->second;
}

}  // namespace webcl
