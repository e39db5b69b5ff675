#pragma once

#include <functional>

#include "compute/driver.h"
#include "compute/signature.h"

namespace webcl::compute {

// The build option without which a driver need not describe arguments.
constexpr std::string_view kDescribeArgumentsOption = "-cl-kernel-arg-info";

// Builds the program again with this text after its source. Null if that fails.
using Rebuild = std::function<Handle<cl_program>(const std::string& appendix)>;

// The names of the kernels that have no parameters. This needs no build option.
std::vector<std::string> kernelsWithoutParameters(Driver& driver, cl_program program);

// Asks the driver for the signatures of a built program.
std::vector<Signature> readSignatures(Driver& driver, cl_program program, cl_device_id device,
                                      const Rebuild& rebuild);

}  // namespace webcl::compute
