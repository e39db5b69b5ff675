#pragma once

#include "compute/kernel_variant.h"

namespace webcl::compute {

// All that a launch needs if it reaches the driver after the script's call has returned.
struct SavedLaunch {
  void submit(const Submission& submission) const { variant->launch(submission, arguments, size); }

  Ref<KernelVariant> variant;
  WorkSize size;
  std::vector<Argument> arguments;
  // They keep the arguments good.
  std::vector<std::shared_ptr<void>> handles;
};

}  // namespace webcl::compute
