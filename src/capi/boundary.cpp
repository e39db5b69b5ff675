#include "boundary.h"

namespace webcl::capi {

static_assert(WEBCL_OUT_OF_MEMORY == static_cast<int>(Outcome::OutOfMemory));
static_assert(WEBCL_REFERENCE == static_cast<int>(Value::Type::Reference));
static_assert(WEBCL_FLOAT64 == static_cast<int>(ElementType::Float64));

const Value& fromC(const webcl_value* value) {
  static const Value kUndefined;
  return value == nullptr ? kUndefined : *reinterpret_cast<const Value*>(value);
}

Value::Array fromC(const webcl_value* const* values, size_t count) {
  if (count > 0) required(values, "the list of values");
  Value::Array all;
  all.reserve(count);
  for (const webcl_value* value : std::span(values, count)) all.push_back(fromC(value));
  return all;
}

ElementType elementTypeFromC(int type) {
  if (type < WEBCL_INT8 || type > WEBCL_FLOAT64) throw TypeError("no such type of element");
  return static_cast<ElementType>(type);
}

std::span<std::byte> bytesFromC(int elementType, const void* elements, size_t length) {
  const size_t size = sizeOf(elementTypeFromC(elementType));
  if (length > 0) required(elements, "the address of the elements");
  if (length > PTRDIFF_MAX / size) throw TypeError("the length is too large");
  return {static_cast<std::byte*>(const_cast<void*>(elements)), length * size};
}

std::shared_ptr<void> holdUser(void* user, webcl_release release) {
  if (release == nullptr) return nullptr;
  // Not null itself, whatever `user` is, since a null owner means none.
  return std::make_shared<std::shared_ptr<void>>(user, release);
}

Value describe(const Result& failure) {
  std::string text = failure.format();
  ScriptError error;
  error.message = text.substr(0, text.size() - 1);
  if (failure.error) error = *failure.error;
  return Value::Object{{"message", error.message},
                       {"file", error.file},
                       {"line", error.line},
                       {"column", error.column},
                       {"sourceLine", error.sourceLine},
                       {"stack", error.stack},
                       {"exitCode", failure.exitCode},
                       {"text", std::move(text)}};
}

int report(webcl_value** result, const std::function<Result()>& call) noexcept {
  if (result != nullptr) *result = nullptr;
  return valueOr<int>(WEBCL_FAILED, [&] {
    Result outcome;
    try {
      outcome = call();
    } catch (const std::exception& error) {
      outcome.outcome = Outcome::Failed;
      outcome.error.emplace().message = std::string("Error: ") + error.what();
    }
    if (result != nullptr) *result = give(outcome ? std::move(outcome.value) : describe(outcome));
    return static_cast<int>(outcome.outcome);
  });
}

}  // namespace webcl::capi
