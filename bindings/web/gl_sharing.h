#pragma once

#include "web/services.h"

namespace webcl::web {

// What js/webgl/sharing.ts needs of WebCL's objects, whose classes must exist by its first call.
void defineGlSharingSupport(glue::Namespace bindings);

}  // namespace webcl::web
