#pragma once

namespace webcl::compute {

// What a runtime's queues share in order to go faster.
struct Tuning {};

}  // namespace webcl::compute
