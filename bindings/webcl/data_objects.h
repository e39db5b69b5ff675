#pragma once

#include "compute/runtime.h"
#include "glue/bind.h"

namespace webcl::bindings {

// Adds createDataObject and getUtils, of the earliest builds of 2011, to each holder.
void defineDataObjects(compute::Runtime& runtime, const std::vector<glue::Namespace>& holders);

}  // namespace webcl::bindings
