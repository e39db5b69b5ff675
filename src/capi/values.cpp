#include <algorithm>
#include <cmath>

#include "boundary.h"

using webcl::Value;
using namespace webcl::capi;

namespace {

template <class Make>
webcl_value* make(const Make& body) {
  return valueOr<webcl_value*>(nullptr, [&] { return give(body()); });
}

template <class Integer>
int readInteger(const webcl_value* value, Integer* integer) {
  return valueOr<int>(WEBCL_FAILED, [&] {
    *required(integer, "the integer") = fromC(value).as<Integer>();
    return WEBCL_SUCCEEDED;
  });
}

Value callC(webcl_function function, void* user, Value::Arguments arguments) {
  std::vector<const webcl_value*> pointers;
  for (const Value& argument : arguments) pointers.push_back(toC(argument));
  webcl_value* given = nullptr;
  const int status = function(user, pointers.data(), pointers.size(), &given);
  Value result = fromC(given);
  webcl_value_free(given);
  if (status == WEBCL_SUCCEEDED) return result;
  const bool hasMessage = result.type() == Value::Type::String;
  throw std::runtime_error(hasMessage ? result.as<std::string>() : "the function failed");
}

std::span<const Value::Member> membersOf(const webcl_value* value) {
  if (webcl_value_type(value) != WEBCL_OBJECT) return {};
  return fromC(value).members();
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)

webcl_value* webcl_new_null() {
  return make([] { return nullptr; });
}

webcl_value* webcl_new_boolean(int truth) {
  return make([&] { return truth != 0; });
}

webcl_value* webcl_new_number(double number) {
  return make([&] { return number; });
}

webcl_value* webcl_new_bigint(int64_t integer) {
  return make([&] { return Value::bigInt(integer); });
}

webcl_value* webcl_new_string(const char* text, size_t size) {
  return make([&] { return std::string_view(size == 0 ? "" : required(text, "the text"), size); });
}

webcl_value* webcl_new_array(const webcl_value* const* items, size_t count) {
  return make([&] { return fromC(items, count); });
}

webcl_value* webcl_new_object(const char* const* names, const webcl_value* const* members,
                              size_t count) {
  return make([&] {
    Value::Object object;
    for (Value& member : fromC(members, count)) {
      const char* name = required(names, "the list of names")[object.size()];
      object.emplace_back(required(name, "a name"), std::move(member));
    }
    return object;
  });
}

webcl_value* webcl_new_typed_array(int element_type, const void* elements, size_t length) {
  return make([&] {
    return Value::typedArray(elementTypeFromC(element_type),
                             bytesFromC(element_type, elements, length));
  });
}

webcl_value* webcl_new_function(webcl_function function, void* user, webcl_release release) {
  return make([&] {
    required(function, "the function");
    return [function, user, held = holdUser(user, release)](Value::Arguments arguments) {
      return callC(function, user, arguments);
    };
  });
}

webcl_value* webcl_value_copy(const webcl_value* value) {
  return make([&] { return fromC(value); });
}

void webcl_value_free(webcl_value* value) {
  delete reinterpret_cast<Value*>(value);
}

int webcl_value_type(const webcl_value* value) {
  return static_cast<int>(fromC(value).type());
}

double webcl_value_number(const webcl_value* value) {
  if (webcl_value_type(value) == WEBCL_BOOLEAN) return fromC(value).as<bool>() ? 1 : 0;
  return webcl_value_type(value) == WEBCL_NUMBER ? fromC(value).as<double>() : NAN;
}

int webcl_value_int64(const webcl_value* value, int64_t* integer) {
  return readInteger(value, integer);
}

int webcl_value_uint64(const webcl_value* value, uint64_t* integer) {
  return readInteger(value, integer);
}

size_t webcl_value_length(const webcl_value* value) {
  if (webcl_value_type(value) == WEBCL_STRING) return fromC(value).as<std::string_view>().size();
  return fromC(value).size();
}

const char* webcl_value_string(const webcl_value* value) {
  if (webcl_value_type(value) != WEBCL_STRING) return nullptr;
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it views a whole std::string
  return fromC(value).as<std::string_view>().data();
}

void* webcl_value_elements(const webcl_value* value) {
  return webcl_value_type(value) == WEBCL_TYPED_ARRAY ? fromC(value).bytes().data() : nullptr;
}

int webcl_value_element_type(const webcl_value* value) {
  if (webcl_value_type(value) != WEBCL_TYPED_ARRAY) return -1;
  return static_cast<int>(fromC(value).elementType());
}

const webcl_value* webcl_value_at(const webcl_value* array_or_object, size_t index) {
  const Value& whole = fromC(array_or_object);
  if (index >= whole.size() || whole.type() == Value::Type::TypedArray) return nullptr;
  return toC(whole.type() == Value::Type::Array ? whole.items()[index]
                                                : whole.members()[index].second);
}

const char* webcl_value_name_at(const webcl_value* object, size_t index) {
  return index < membersOf(object).size() ? membersOf(object)[index].first.c_str() : nullptr;
}

const webcl_value* webcl_value_member(const webcl_value* object, const char* name) {
  for (const auto& [key, member] : membersOf(object)) {
    if (name != nullptr && key == name) return toC(member);
  }
  return nullptr;
}

// NOLINTEND(readability-identifier-naming)
