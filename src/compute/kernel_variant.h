#pragma once

#include "compute/argument.h"
#include "compute/command.h"
#include "compute/stray_record.h"
#include "compute/translations.h"
#include "compute/work_size.h"

namespace webcl::compute {

// The driver's kernel that a launch runs: one of the translations of the script's kernel.
// Aligned, so that the feeder's thread does not read the cache line of its reference count.
class alignas(64) KernelVariant {
 public:
  // `stopFlag` is null unless the translation polls one.
  KernelVariant(Driver& driver, const Executable& executable, const Signature& signature,
                bool guarded, Handle<cl_mem> stopFlag);
  // For one launch, whose stray accesses go to `record`.
  KernelVariant(const KernelVariant& shared, Ref<StrayRecord> record)
      : kernel_(shared.kernel_), record_(std::move(record)) {}

  cl_kernel handle() const { return kernel_->handle.get(); }
  const Ref<const message::Translation>& translation() const { return kernel_->translation; }
  // Tells the driver those arguments that it does not have yet, and enqueues the kernel.
  void launch(const Submission& submit, const std::vector<Argument>& arguments,
              const WorkSize& size);
  // Once the launch is in the queue.
  void afterLaunch(Queue& queue) {
    if (record_) record_->collect(queue);
  }

 private:
  struct Slot {
    uint64_t stamp = 0;
    // The hidden argument that has this one's extent; 0 if there is none.
    cl_uint extentIndex = 0;
    message::Extent extent;
  };
  struct DriverKernel {
    Handle<cl_kernel> handle;
    Ref<const message::Translation> translation;
    Handle<cl_mem> stopFlag;
    std::vector<Slot> slots;
    cl_uint recordIndex = 0;
  };

  Ref<DriverKernel> kernel_;
  Ref<StrayRecord> record_;
};

}  // namespace webcl::compute
