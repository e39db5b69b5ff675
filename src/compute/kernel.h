#pragma once

#include "compute/kernel_variant.h"
#include "compute/platform.h"
#include "compute/program.h"

namespace webcl::compute {

class Grouping;

// A kernel on one device. Commands that are held share it with the script's object.
class DeviceKernel {
 public:
  DeviceKernel(Ref<Device> device, cl_program program, const Signature& signature);

  const Device& device() const { return *device_; }
  cl_kernel handle() const { return variant_->handle(); }
  // From reqd_work_group_size; all 0 without it.
  const Triple& requiredGroup() const { return requiredGroup_; }
  // What the kernel's own `local` variables take.
  uint64_t ownLocalMemory() const { return ownLocalMemory_; }

  // False if no result can depend on how the work-items are grouped.
  bool observesGroup() const { return observesGroup_; }
  // The most work-items that a group of it may have.
  size_t largestGroup() const { return largestGroup_; }

  // Chooses the variant whose guards this launch needs, and may have to build it.
  Ref<KernelVariant> prepare(const std::vector<Argument>& arguments, const WorkSize& size);

  // The same in every run, for one source, its options and the kernel's name.
  const std::string& identity() const { return identity_; }
  Ref<Grouping>& grouping() { return grouping_; }

 private:
  Ref<Device> device_;
  Ref<KernelVariant> variant_;
  Triple requiredGroup_{};
  uint64_t ownLocalMemory_ = 0;
  bool observesGroup_ = true;
  size_t largestGroup_ = 0;
  std::string identity_;
  Ref<Grouping> grouping_;
};

// Arguments are our state: the driver learns them at a launch, as they were at its enqueue.
class Kernel final : public ContextMember {
 public:
  Kernel(Program& program, Signature signature);

  Program& program() const { return *program_; }
  const Signature& signature() const { return signature_; }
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
  // What a launch that is held must keep, for a copy of those arguments to stay good.
  std::vector<std::shared_ptr<void>> argumentHandles() const;
  // With the `local` arguments as they stand.
  uint64_t localMemory(const DeviceKernel& kernel) const;
  // Throws unless the private and local memory of a launch would fit.
  void requireRoom(const DeviceKernel& kernel, const WorkSize& size) const;

 private:
  void dispose() override;

  Ref<Program> program_;
  Signature signature_;
  std::vector<Ref<DeviceKernel>> deviceKernels_;
  std::vector<Argument> arguments_;
  std::vector<Ref<ContextMember>> objects_;  // by argument; null for a value
  uint64_t lastStamp_ = 0;
};

}  // namespace webcl::compute
