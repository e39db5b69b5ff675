#pragma once

#include "compute/argument.h"
#include "glue/bind.h"

namespace webcl::bindings {

// The object WebCL.types of 2011.
v8::Local<v8::Object> makeTypeTags(glue::Realm& realm);

// The kernel's signature decides a value's type, so a tag matters only where it changes what a
// number means. Throws INVALID_ARG_VALUE for a tag that no kernel argument can have.
compute::ArgumentValue applyTypeTag(compute::ArgumentValue value, int32_t tag);

}  // namespace webcl::bindings
