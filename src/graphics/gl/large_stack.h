#pragma once

namespace webcl::graphics::gl {

// A driver's compiler recurses as deep as a shader's longest chain of operations, which may be more
// than a thread's stack holds. The call stays on this thread, where the GL context is current.
void callOnLargeStack(void (*function)(unsigned), unsigned name);

}  // namespace webcl::graphics::gl
