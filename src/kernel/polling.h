#pragma once

#include "kernel/tree.h"

namespace webcl::kernel {

// Makes every loop end, and every goto do nothing, once the host has set its stop flag.
void addPolling(Program& program);

}  // namespace webcl::kernel
