#pragma once

// docs/security.md lists these.

#include <cstdint>

namespace webcl::kernel {

// The driver's compiler runs in the application's process, so it gets nothing that would overflow
// its stack or keep it busy for hours.
constexpr uint64_t kDeepestTree = 1000;
constexpr uint64_t kDeepestBrackets = 250;
constexpr uint64_t kDeepestCalls = 200;
constexpr uint64_t kLargestInlinedSize = 2'000'000;
constexpr uint32_t kLargestUnrollCount = 1024;
constexpr uint64_t kLargestConstants = uint64_t{64} << 20;

constexpr uint64_t kLargestType = uint64_t{1} << 30;
// That of long16, which every buffer's start has.
constexpr uint64_t kLargestAlignment = 128;
constexpr uint64_t kLongestLayout = 1 << 20;

}  // namespace webcl::kernel
