#pragma once

#include <CL/cl.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace webcl::compute {

struct Constant {
  std::string_view name;  // without "CL_"
  int64_t value;
  bool standard;  // in WebCL 1.0; the 2011 API has them all
};

// The constants of OpenCL 1.1.
std::span<const Constant> constants();

// WEBCL_EXTENSION_NOT_ENABLED has a name and no number, so this one is ours.
constexpr cl_int kExtensionNotEnabled = -2000;

// The name of a WebCLException, such as "INVALID_VALUE".
std::string_view errorName(cl_int code);

// For messages: an enumerated value's name, or else the value in hexadecimal.
std::string nameOf(int64_t value);

}  // namespace webcl::compute
