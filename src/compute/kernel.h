#pragma once

#include "compute/device_kernel.h"
#include "compute/platform.h"
#include "compute/program.h"

namespace webcl::compute {

// Arguments are our state: the driver learns them at a launch, as they were at its enqueue.
class Kernel final : public ContextMember {
 public:
  Kernel(Program& program, Ref<const Signature> signature);

  Program& program() const { return *program_; }
  const Signature& signature() const { return *signature_; }
  base::Scriptable* parent() const override { return program_.get(); }

  void setArg(Size index, const ArgumentValue& value);
  void setLocalArg(Size index, double size);
  const Parameter& parameter(Size index) const;

  InfoValue info(Api api, cl_uint name) const;
  InfoValue workGroupInfo(const Device* device, cl_uint name) const;

  // Null if the program was not built for the device.
  const Ref<DeviceKernel>& on(const Device& device) const;
  // For a launch. Throws unless every argument is set and alive.
  const std::vector<Argument>& checkedArguments() const;
  // Uses the memory that `launch` has already.
  void saveArguments(SavedLaunch& launch) const;
  // With the `local` arguments as they stand.
  uint64_t localMemory(const DeviceKernel& kernel) const;
  // Throws unless the private and local memory of a launch would fit.
  void requireRoom(const DeviceKernel& kernel, const WorkSize& size) const {
    kernel.requireRoom(arguments_, size);
  }

 private:
  void dispose() override;

  Ref<Program> program_;
  Ref<const Signature> signature_;
  std::vector<Ref<DeviceKernel>> deviceKernels_;
  std::vector<Argument> arguments_;
  std::vector<Ref<ContextMember>> objects_;  // by argument; null for a value
  uint64_t lastStamp_ = 0;
};

}  // namespace webcl::compute
