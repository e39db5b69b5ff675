#include "compute/kernel_variant.h"

namespace webcl::compute {

KernelVariant::KernelVariant(Driver& driver, const Executable& executable,
                             const Signature& signature, bool guarded, Handle<cl_mem> stopFlag)
    : kernel_(std::make_shared<DriverKernel>()) {
  kernel_->handle =
      driver.create(driver.clCreateKernel, executable.program.get(), signature.entry.c_str());
  kernel_->translation = executable.translation;
  auto next = static_cast<cl_uint>(signature.parameters.size());
  for (const Parameter& parameter : signature.parameters) {
    kernel_->slots.emplace_back().extentIndex = guarded && parameter.isPointer() ? next++ : 0;
  }
  if (cl_mem flag = stopFlag.get()) driver.clSetKernelArg(handle(), next++, sizeof(cl_mem), &flag);
  kernel_->stopFlag = std::move(stopFlag);
  kernel_->recordIndex = next;
}

void KernelVariant::launch(const Submission& submit, const std::vector<Argument>& arguments,
                           const WorkSize& size) {
  const auto& setArg = submit.driver.clSetKernelArg;
  for (cl_uint index = 0; index < arguments.size(); ++index) {
    const Argument& argument = arguments[index];
    Slot& slot = kernel_->slots[index];
    if (submit.tuned && argument.stamp == slot.stamp) continue;
    if (argument.object != nullptr) {
      const void* object = slot.extentIndex != 0 ? argument.container : argument.object;
      setArg(handle(), index, sizeof object, &object);
    } else if (argument.localSize > 0) {
      setArg(handle(), index, message::wholeGrains(argument.localSize), nullptr);
    } else {
      setArg(handle(), index, argument.bytes.size(), argument.bytes.data());
    }
    if (slot.extentIndex != 0 && argument.extent != slot.extent) {
      setArg(handle(), slot.extentIndex, sizeof argument.extent, &argument.extent);
      slot.extent = argument.extent;
    }
    slot.stamp = argument.stamp;
  }
  if (record_) {
    cl_mem memory = record_->memory();
    setArg(handle(), kernel_->recordIndex, sizeof(cl_mem), &memory);
  }
  submit(submit.driver.clEnqueueNDRangeKernel, handle(), size.dimensions,
         size.offset == Triple{} ? nullptr : size.offset.data(), size.global.data(),
         size.local ? size.local->data() : nullptr);
}

}  // namespace webcl::compute
