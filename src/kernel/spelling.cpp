#include "kernel/spelling.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdio>

#include "base/text.h"

namespace webcl::kernel {
namespace {

using base::concat;

// Enough of the user's name to recognize it in a driver's log or a profiler.
std::string hintOf(std::string name) {
  constexpr size_t kLongest = 32;
  std::erase_if(name,
                [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '_'; });
  return name.substr(0, kLongest);
}

NumberType integerLike(NumberType type, const std::array<Element, 4>& elements) {
  const auto isAsLarge = [&](Element other) {
    return traitsOf(other).size == traitsOf(type.element).size;
  };
  return {*std::find_if(elements.begin(), elements.end(), isAsLarge), type.width};
}

}  // namespace

std::string spell(const Variable& variable) {
  return concat("v", variable.id, "_", hintOf(variable.name));
}

std::string spell(const Function& function) {
  return concat(function.kernel ? "k" : "f", function.id, "_", hintOf(function.name));
}

std::string qualifierOf(Space space) {
  return "__" + nameOf(space);
}

std::string extentOf(const Variable& memory) {
  return concat("n", memory.id);
}

std::string spellInteger(const Type& type, int64_t value) {
  if (type.number.element == Element::Int32 && value >= 0) return concat(value);
  if (value >= 0 && value <= INT32_MAX) return concat("((", type.number.name(), ")", value, ")");
  return concat("((", type.number.name(), ")", static_cast<uint64_t>(value), "UL)");
}

std::string spellReal(const Type& type, double value) {
  std::array<char, 40> digits{};
  std::snprintf(digits.data(), digits.size(), "%a%s", std::fabs(value),
                type.number.element == Element::Float64 ? "" : "f");
  const char* magnitude = std::isnan(value)   ? "(0.0f / 0.0f)"
                          : std::isinf(value) ? "INFINITY"
                                              : digits.data();
  return concat("((", type.number.name(), ")", std::signbit(value) ? "-" : "", magnitude, ")");
}

std::string spellText(std::string_view bytes) {
  std::string text = "\"";
  for (const unsigned char byte : bytes) {
    text += std::isalnum(byte) != 0 ? std::string(1, static_cast<char>(byte))
                                    : concat("\\", byte >> 6, byte >> 3 & 7, byte & 7);
  }
  return text + "\"";
}

uint64_t tagOf(const Variable& object) {
  constexpr uint64_t kScrambler = 167;
  return object.slot << kCheckBits | (object.slot * kScrambler) % (1 << kCheckBits);
}

uint32_t objectNumber(Space space, uint32_t slot) {
  return static_cast<uint32_t>(space) << 16 | slot;
}

NumberType unsignedOf(NumberType type) {
  return integerLike(type, {Element::Uint8, Element::Uint16, Element::Uint32, Element::Uint64});
}

NumberType signedOf(NumberType type) {
  return integerLike(type, {Element::Int8, Element::Int16, Element::Int32, Element::Int64});
}

}  // namespace webcl::kernel
