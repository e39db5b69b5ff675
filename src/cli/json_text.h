#pragma once

#include <array>
#include <cstdio>
#include <string>

namespace webcl::cli {

inline std::string jsonString(const std::string& text) {
  std::string json = "\"";
  for (const char character : text) {
    std::array<char, 8> piece{character};
    if (character == '"' || character == '\\' || static_cast<unsigned char>(character) < ' ') {
      std::snprintf(piece.data(), piece.size(), "\\u%04x", character);
    }
    json += piece.data();
  }
  return json + "\"";
}

}  // namespace webcl::cli
