#pragma once

#include "kernel/parser.h"

namespace webcl::kernel {

// Describes, vets and guards one source.
message::Translation translate(const message::Request& request, const FetchFile& fetch);

}  // namespace webcl::kernel
