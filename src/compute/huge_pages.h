#pragma once

#include "base/byte_view.h"

namespace webcl::compute {

constexpr size_t kHugePage = 2 << 20;

// Zeroed memory for a CPU device's large buffer, which begins `offset` bytes into a huge page. A
// kernel that walks a grid otherwise spends its time looking pages up. Throws std::bad_alloc.
base::ByteView allocateInHugePages(size_t size, size_t offset);

}  // namespace webcl::compute
