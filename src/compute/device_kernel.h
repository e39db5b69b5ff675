#pragma once

#include "compute/kernel_variant.h"
#include "compute/program.h"

namespace webcl::compute {

class Grouping;

// A kernel on one device.
class DeviceKernel {
 public:
  // The signature is of the build's first translation.
  DeviceKernel(Program& program, const Program::Build& build, const Signature& signature);

  const Device& device() const { return *device_; }
  const Signature& signature() const { return signature_; }
  const message::Request& request() const { return translations_->compilation().request(); }
  cl_kernel handle() const { return first_->handle(); }
  // From reqd_work_group_size; all 0 without it.
  const Triple& requiredGroup() const { return signature_.requiredGroup; }
  // False if no result can depend on how the work-items are grouped.
  bool observesGroup() const { return signature_.observesGroup; }
  // The most work-items that a group of it may have.
  size_t largestGroup() const { return largestGroup_; }
  // The same in every run, for one source, its options and the kernel's name.
  const std::string& identity() const { return identity_; }
  Ref<Grouping>& grouping() { return grouping_; }

  // Throws unless the private and local memory of a launch would fit.
  void requireRoom(const std::vector<Argument>& arguments, const WorkSize& size) const;
  // Chooses the variant whose guards this launch needs, and may have to build it.
  Ref<KernelVariant> prepare(const std::vector<Argument>& arguments, const WorkSize& size);

 private:
  const Ref<KernelVariant>& variantOf(const Executable& executable);
  const Ref<KernelVariant>& choose(const std::vector<Argument>& arguments, const WorkSize& size);
  Ref<KernelVariant> withRecord(const KernelVariant& variant) const;

  Runtime& runtime_;
  Ref<Device> device_;
  Ref<Translations> translations_;
  const Signature& signature_;
  std::optional<SourceOrigin> origin_;
  std::string identity_;
  Handle<cl_mem> stopFlag_;
  std::map<const Executable*, Ref<KernelVariant>> variants_;
  Ref<KernelVariant> first_;
  uint64_t ownLocalMemory_ = 0;
  size_t largestGroup_ = 0;
  Ref<Grouping> grouping_;

  std::vector<uint64_t> facts_;
  std::map<std::vector<uint64_t>, Ref<KernelVariant>> chosen_;
};

}  // namespace webcl::compute
