#pragma once

#include <CL/cl.h>

#include <stdexcept>

#include "base/text.h"

namespace webcl::compute {

// Reaches the script as a WebCLException.
class Error : public std::runtime_error {
 public:
  Error(cl_int code, const std::string& message) : std::runtime_error(message), code_(code) {}
  cl_int code() const { return code_; }

 private:
  cl_int code_;
};

template <class... Parts>
[[noreturn, gnu::cold]] void fail(cl_int code, const Parts&... parts) {
  throw Error(code, base::concat(parts...));
}

}  // namespace webcl::compute
