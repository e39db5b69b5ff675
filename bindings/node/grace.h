#pragma once

#include "base/inbox.h"

namespace webcl::addon {

// Runs `finish`, which waits for the devices through `inbox`, and interrupts it if that takes long:
// a kernel that never ends must not keep a worker, or the process, from ending.
void finishWithinGrace(base::Inbox& inbox, const base::Task& finish);

}  // namespace webcl::addon
