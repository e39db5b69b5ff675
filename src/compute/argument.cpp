#include "compute/argument.h"

#include <bit>
#include <cmath>
#include <cstring>

namespace webcl::compute {
namespace {

using base::Element;

template <class... Lambdas>
struct Overloaded : Lambdas... {
  using Lambdas::operator()...;
};
template <class... Lambdas>
Overloaded(Lambdas...) -> Overloaded<Lambdas...>;

std::string describe(const ArgumentValue& value) {
  return std::visit(
      Overloaded{
          [](MemoryObject* memory) -> std::string {
            if (memory->type() == CL_MEM_OBJECT_BUFFER) return "a buffer";
            return memory->type() == CL_MEM_OBJECT_IMAGE2D ? "a 2D image" : "a 3D image";
          },
          [](Sampler*) -> std::string { return "a sampler"; },
          [](const HostView& view) {
            return base::concat(traitsOf(view.element).arrayName, "(", view.length(), ")");
          },
          [](const std::vector<double>& list) { return base::concat("an array of ", list.size()); },
          [](const OtherValue& other) { return other.description; },
          [](const auto&) -> std::string { return "a number"; },
      },
      value);
}

[[noreturn]] void refuseSize(const Parameter& parameter, const ArgumentValue& value,
                             std::string_view wanted) {
  fail(CL_INVALID_ARG_SIZE, "`", parameter.declaration(), "` needs ", wanted, ", not ",
       describe(value));
}

bool isInteger(Element element) {
  return element != Element::Raw && element < Element::Float16;
}

template <class T>
void appendBytes(std::string& bytes, T value, size_t size = sizeof(T)) {
  static_assert(std::endian::native == std::endian::little);
  bytes.append(reinterpret_cast<const char*>(&value), size);
}

// Modulo 2^64, as typed arrays convert.
uint64_t toIntegerBits(double value) {
  if (!std::isfinite(value)) return 0;
  const auto magnitude = static_cast<uint64_t>(std::fmod(std::abs(value), 0x1p64));
  return value < 0 ? 0 - magnitude : magnitude;
}

void appendNumber(std::string& bytes, Element element, double value) {
  if (isInteger(element)) return appendBytes(bytes, toIntegerBits(value), traitsOf(element).size);
  if (element == Element::Float16) return appendBytes(bytes, toHalf(value));
  if (element == Element::Float64) return appendBytes(bytes, value);
  appendBytes(bytes, static_cast<float>(value));
}

template <class T>
std::vector<double> elementsAs(const HostView& view) {
  std::vector<T> elements(view.length());
  std::memcpy(elements.data(), view.data, view.size);
  return {elements.begin(), elements.end()};
}

// Empty for bytes that have no type.
std::vector<double> elementsOf(const HostView& view) {
  switch (view.element) {  // clang-format off
    case Element::Int8: return elementsAs<int8_t>(view);
    case Element::Uint8: return elementsAs<uint8_t>(view);
    case Element::Int16: return elementsAs<int16_t>(view);
    case Element::Uint16: return elementsAs<uint16_t>(view);
    case Element::Int32: return elementsAs<int32_t>(view);
    case Element::Uint32: return elementsAs<uint32_t>(view);
    case Element::Int64: return elementsAs<int64_t>(view);
    case Element::Uint64: return elementsAs<uint64_t>(view);
    case Element::Float32: return elementsAs<float>(view);
    case Element::Float64: return elementsAs<double>(view);
    default: return {};
  }  // clang-format on
}

// The array that WebCL 1.0 prescribes: it has none for a 64-bit integer or a half.
NumberType standardArrayFor(NumberType type) {
  if (type.element == Element::Float16) return {Element::Uint16, type.width};
  const bool isLong = type.element == Element::Int64 || type.element == Element::Uint64;
  return isLong ? NumberType{Element::Uint32, 2 * type.width} : type;
}

std::string wantedFor(NumberType type, bool strict) {
  const NumberType array = standardArrayFor(type);
  std::string typed = base::concat(traitsOf(array.element).arrayName, "(", array.width, ")");
  if (strict) return typed;
  return base::concat(type.width == 1 ? "a number" : base::concat(type.width, " numbers"), " or ",
                      typed);
}

// Whether an array of `given` holds the very bytes of `wanted`. The Khronos suite passes a long as
// a pair of int.
bool holdsBytesOf(Element given, Element wanted, bool strict) {
  if (given == wanted || given == standardArrayFor({wanted, 1}).element) return true;
  if (given == Element::Int32 && wanted == Element::Int64) return true;
  if (strict) return false;
  const size_t size = traitsOf(given).size;
  return given == Element::Raw || (isInteger(given) && isInteger(wanted) &&
                                   (size == traitsOf(wanted).size ||
                                    (size == sizeof(int32_t) && traitsOf(wanted).size == 8)));
}

// The Khronos suite gives four elements for a vector of three.
bool fitsWidth(size_t count, NumberType type) {
  return count == type.width || (type.width == 3 && count == 4);
}

std::string encodeNumbers(const Parameter& parameter, const ArgumentValue& value,
                          const std::vector<double>& numbers) {
  const NumberType type = parameter.number;
  if (!fitsWidth(numbers.size(), type)) refuseSize(parameter, value, wantedFor(type, false));
  std::string bytes;
  for (const double number : numbers) appendNumber(bytes, type.element, number);
  return bytes;
}

std::string encodeView(const Parameter& parameter, const HostView& view, bool strict) {
  constexpr size_t kWidestVector = 16;
  const NumberType type = parameter.number;
  const size_t elementSize = traitsOf(type.element).size;
  if (holdsBytesOf(view.element, type.element, strict) && view.size % elementSize == 0 &&
      fitsWidth(view.size / elementSize, type)) {
    return {reinterpret_cast<const char*>(view.data), view.size};
  }
  if (!strict && view.element != Element::Raw && view.length() > 0 &&
      view.length() <= kWidestVector) {
    return encodeNumbers(parameter, view, elementsOf(view));
  }
  // Where the type and the length are both wrong, the Khronos suite blames the length if it is that
  // of another vector.
  const bool otherWidth =
      view.element != Element::Raw && numberTypeNamed(base::concat("int", view.length())) &&
      !fitsWidth(view.length(), type) && view.length() != standardArrayFor(type).width;
  if (holdsBytesOf(view.element, type.element, strict) || otherWidth || !strict) {
    refuseSize(parameter, view, wantedFor(type, strict));
  }
  refuseValue(parameter, view, wantedFor(type, strict));
}

std::string encodeNumberType(const Parameter& parameter, const ArgumentValue& value, bool strict) {
  const NumberType type = parameter.number;
  if (const auto* view = std::get_if<HostView>(&value)) return encodeView(parameter, *view, strict);
  if (strict) refuseValue(parameter, value, wantedFor(type, strict));

  std::string bytes;
  if (const auto* number = std::get_if<double>(&value)) {
    if (type.width != 1) refuseSize(parameter, value, wantedFor(type, strict));
    appendNumber(bytes, type.element, *number);
  } else if (const auto* list = std::get_if<std::vector<double>>(&value)) {
    bytes = encodeNumbers(parameter, value, *list);
  } else if (const auto* half = std::get_if<HalfBits>(&value)) {
    bytes = encodeNumbers(parameter, value, {half->bits});
    if (type.element == Element::Float16) appendNumber(bytes.erase(), Element::Uint16, half->bits);
  } else if (const auto* big = std::get_if<BigInteger>(&value)) {
    bytes = encodeNumbers(parameter, value, {big->value});
    if (isInteger(type.element)) appendBytes(bytes.erase(), big->bits, type.size());
  } else {
    refuseValue(parameter, value, wantedFor(type, strict));
  }
  return bytes;
}

size_t encodeLocalSize(const Parameter& parameter, const ArgumentValue& value, bool strict) {
  constexpr std::string_view kWanted = "its size in bytes as a Uint32Array(1)";
  const auto* view = std::get_if<HostView>(&value);
  double size = 0;
  if (view != nullptr &&
      (view->element == Element::Uint32 || (!strict && isInteger(view->element)))) {
    if (view->length() == 0) refuseSize(parameter, value, kWanted);
    if (view->length() > 1) refuseValue(parameter, value, kWanted);
    size = elementsOf(*view).front();
  } else if (std::holds_alternative<double>(value) && !strict) {
    size = std::get<double>(value);
  } else {
    refuseValue(parameter, value, kWanted);
  }
  if (!(size >= 1 && size <= UINT32_MAX)) {
    fail(CL_INVALID_ARG_SIZE, "`", parameter.declaration(), "` needs a size from 1 to ", UINT32_MAX,
         " bytes");
  }
  return static_cast<size_t>(size);
}

std::string encodeStructure(const Parameter& parameter, const ArgumentValue& value) {
  const std::string wanted = base::concat("a typed array of ", parameter.structureSize, " bytes");
  const auto* view = std::get_if<HostView>(&value);
  if (view == nullptr) refuseValue(parameter, value, wanted);
  if (view->size != parameter.structureSize) refuseSize(parameter, value, wanted);
  return {reinterpret_cast<const char*>(view->data), view->size};
}

}  // namespace

Argument encodeValue(const Parameter& parameter, const ArgumentValue& value, bool strict) {
  Argument argument;
  if (parameter.kind == Parameter::Kind::Number) {
    argument.bytes = encodeNumberType(parameter, value, strict);
    argument.bytes.resize(parameter.number.size());
  } else if (parameter.kind == Parameter::Kind::Local) {
    argument.localSize = encodeLocalSize(parameter, value, strict);
  } else if (parameter.kind == Parameter::Kind::Structure) {
    argument.bytes = encodeStructure(parameter, value);
  } else {
    fail(CL_INVALID_ARG_VALUE, "WebCL has no value for `", parameter.declaration(), "`");
  }
  return argument;
}

void refuseValue(const Parameter& parameter, const ArgumentValue& value, std::string_view wanted) {
  fail(CL_INVALID_ARG_VALUE, "`", parameter.declaration(), "` needs ", wanted, ", not ",
       describe(value));
}

uint16_t toHalf(double value) {
  constexpr int kFractionBits = 10;
  constexpr int kLeastExponent = -14;
  constexpr unsigned kInfinity = 0x7C00;
  const unsigned sign = std::signbit(value) ? 0x8000 : 0;
  const double magnitude = std::abs(value);
  if (std::isnan(value)) return kInfinity | 0x200;
  if (magnitude >= 0x1p16) return sign | kInfinity;
  const int exponent = magnitude < 0x1p-14 ? kLeastExponent : std::ilogb(magnitude);
  // The leading 1, and a fraction that rounds up to 2, both carry into the exponent's bits.
  const auto digits =
      static_cast<unsigned>(std::nearbyint(std::ldexp(magnitude, kFractionBits - exponent)));
  return sign | (((exponent - kLeastExponent) << kFractionBits) + digits);
}

}  // namespace webcl::compute
