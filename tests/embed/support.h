#pragma once

#include <gtest/gtest.h>

#include "webcl/host.h"

namespace webcl {

constexpr const char* kOpenDevice = R"(
    var context = webcl.createContext(), queue = context.createCommandQueue();
    function kernelOf(source, owner = context) {
      const program = owner.createProgram(source);
      program.build();
      return program.createKernelsInProgram()[0];
    })";

inline Value valueOf(const Result& result) {
  EXPECT_TRUE(result) << result.format();
  return result.value;
}

inline std::string messageOf(const Result& result) {
  return result.error ? result.error->message : result.format();
}

// What the expression gives, or else what it throws, as text.
inline std::string textOf(Host& host, const std::string& expression) {
  const Result result = host.evaluate("String(" + expression + ")");
  return result ? result.value.as<std::string>() : messageOf(result);
}

}  // namespace webcl
