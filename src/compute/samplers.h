#pragma once

#include <map>
#include <tuple>

#include "compute/driver.h"

namespace webcl::compute {

// A context's driver samplers, by normalization, addressing and filter. PoCL lets a sampler die
// under a launch that needs it, so each queue keeps them all until it is idle.
using Samplers = std::map<std::tuple<bool, cl_addressing_mode, cl_filter_mode>, Handle<cl_sampler>>;

}  // namespace webcl::compute
