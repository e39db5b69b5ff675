#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace webcl::base {

template <class Part>
void appendTo(std::string& text, const Part& part) {
  if constexpr (std::is_arithmetic_v<Part>) {
    text += std::to_string(part);
  } else {
    text += part;
  }
}

// Joins strings and integers into one message.
template <class... Parts>
std::string concat(const Parts&... parts) {
  std::string text;
  (appendTo(text, parts), ...);
  return text;
}

template <class Range>
std::string join(const Range& parts, std::string_view separator) {
  std::string text;
  std::string_view before;
  for (const auto& part : parts) {
    text += before;
    appendTo(text, part);
    before = separator;
  }
  return text;
}

// The non-empty pieces between separators.
std::vector<std::string> split(std::string_view text, char separator);

std::string trim(std::string_view text);
std::string_view withoutByteOrderMark(std::string_view utf8);

// False for the later bytes of a character in UTF-8.
constexpr bool startsCharacter(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0) != 0x80;
}

std::string hex(uint64_t value);

std::string lowerCase(std::string text);

}  // namespace webcl::base
