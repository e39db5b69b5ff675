#include "compute/kernel_variant.h"

namespace webcl::compute {

void KernelVariant::apply(Driver& driver, bool tuned, const std::vector<Argument>& arguments) {
  const auto& setArg = driver.clSetKernelArg;
  for (cl_uint index = 0; index < arguments.size(); ++index) {
    const Argument& argument = arguments[index];
    if (tuned && argument.stamp == appliedStamps_[index]) continue;
    if (argument.object != nullptr) {
      setArg(handle(), index, sizeof argument.object, &argument.object);
    } else if (argument.localSize > 0) {
      setArg(handle(), index, argument.localSize, nullptr);
    } else {
      setArg(handle(), index, argument.bytes.size(), argument.bytes.data());
    }
    appliedStamps_[index] = argument.stamp;
  }
}

void KernelVariant::launch(const Submission& submit, const std::vector<Argument>& arguments,
                           const WorkSize& size) {
  apply(submit.driver, submit.tuned, arguments);
  submit(submit.driver.clEnqueueNDRangeKernel, handle(), size.dimensions,
         size.offset == Triple{} ? nullptr : size.offset.data(), size.global.data(),
         size.local ? size.local->data() : nullptr);
}

void KernelVariant::afterLaunch(Queue&) {}

}  // namespace webcl::compute
