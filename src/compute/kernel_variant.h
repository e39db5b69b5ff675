#pragma once

#include "compute/argument.h"
#include "compute/command.h"
#include "compute/work_size.h"

namespace webcl::compute {

class Queue;

// The driver's kernel that a launch runs: one of the translations of the script's kernel.
class KernelVariant {
 public:
  KernelVariant(Handle<cl_kernel> handle, size_t parameters)
      : handle_(std::move(handle)), appliedStamps_(parameters) {}

  cl_kernel handle() const { return handle_.get(); }
  // Tells the driver those arguments that it does not have yet, and enqueues the kernel.
  void launch(const Submission& submit, const std::vector<Argument>& arguments,
              const WorkSize& size);
  void apply(Driver& driver, bool tuned, const std::vector<Argument>& arguments);
  // Once the launch is in the queue.
  void afterLaunch(Queue& queue);

 private:
  Handle<cl_kernel> handle_;
  std::vector<uint64_t> appliedStamps_;
};

}  // namespace webcl::compute
