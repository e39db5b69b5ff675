#pragma once

// For an application that uses OpenCL itself: its own objects, in a script's hands.

#include "webcl/host.h"

// As in CL/cl.h, which may come before or after this header, or not at all.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
struct _cl_context;
struct _cl_command_queue;
struct _cl_mem;
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace webcl {

// The result's value is a WebCLContext, WebCLCommandQueue or WebCLBuffer, to pass to scripts of
// this host. It holds a reference of its own, so each side may release the object when it likes.
// The handle must be valid, and from the system's OpenCL loader.
WEBCL_EXPORT Result adopt(Host& host, _cl_context* context);
WEBCL_EXPORT Result adopt(Host& host, _cl_command_queue* queue);
// A whole buffer: no sub-buffer, and no image.
WEBCL_EXPORT Result adopt(Host& host, _cl_mem* buffer);

}  // namespace webcl
