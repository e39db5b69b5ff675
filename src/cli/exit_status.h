#pragma once

#include <cstdint>
#include <stdexcept>

namespace webcl::cli {

enum ExitStatus : uint8_t {
  kSuccess = 0,
  kFailure = 1,
  kWrongUsage = 2,
  kTimeLimit = 124,
  kInterrupt = 130,
};

struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace webcl::cli
