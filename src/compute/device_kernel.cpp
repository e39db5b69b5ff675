#include "compute/device_kernel.h"

#include <algorithm>

#include "compute/launch_proof.h"
#include "compute/platform.h"

namespace webcl::compute {
namespace {

// NVIDIA's limit, which we apply to every GPU.
constexpr uint64_t kPrivateBytesOfGpuItem = 512 << 10;

// A driver for a CPU keeps a whole group's on a thread's stack, along with what it spills.
uint64_t privateBytesOfCpuGroup(const Device& device) {
  const bool usesCallersThread =
      device.name().starts_with("basic-") || device.name().starts_with("cpu-minimal");
  return usesCallersThread ? 512 << 10 : driverStackSize() / 4;
}

Handle<cl_mem> bufferOver(const std::shared_ptr<std::atomic<uint32_t>>& flag, Driver& driver,
                          cl_context context) {
  Handle<cl_mem> buffer =
      driver.create(driver.clCreateBuffer, context, CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR,
                    sizeof *flag, flag.get());
  driver.keepUntilFreed(buffer.get(), flag);
  return buffer;
}

}  // namespace

DeviceKernel::DeviceKernel(Program& program, const Program::Build& build,
                           const Signature& signature)
    : runtime_(program.runtime()),
      device_(build.device),
      translations_(build.translations),
      signature_(signature),
      identity_(base::concat(translations_->identity(), " ", signature.name)) {
  Driver& driver = runtime_.driver();
  const Compilation& compilation = translations_->compilation();
  if (request().reportBounds) origin_ = program.origin();
  if (request().stoppable) {
    stopFlag_ = bufferOver(runtime_.stopFlag(), driver, compilation.context().get());
  }
  first_ = variantOf(translations_->first());
  const auto& ask = driver.clGetKernelWorkGroupInfo;
  ownLocalMemory_ =
      std::max<uint64_t>(signature.localMemory,
                         ask.value<cl_ulong>(handle(), device_->id(), CL_KERNEL_LOCAL_MEM_SIZE));
  largestGroup_ = ask.value<size_t>(handle(), device_->id(), CL_KERNEL_WORK_GROUP_SIZE);
  if (device_->isCpu() && signature.privateMemory > 0) {
    largestGroup_ = std::clamp<uint64_t>(privateBytesOfCpuGroup(*device_) / signature.privateMemory,
                                         1, largestGroup_);
  }
}

void DeviceKernel::requireRoom(const std::vector<Argument>& arguments, const WorkSize& size) const {
  // PoCL checks neither, and aborts.
  uint64_t local = ownLocalMemory_;
  for (const Argument& argument : arguments) local += message::wholeGrains(argument.localSize);
  if (local > device_->limits().localMemory) {
    fail(CL_OUT_OF_RESOURCES, signature_.name, " needs ", local,
         " bytes of local memory, and the device has ", device_->limits().localMemory);
  }
  const uint64_t items = device_->isCpu() && size.local ? volumeOf(*size.local) : 1;
  if (signature_.privateMemory <= kPrivateBytesOfGpuItem / items) return;
  const uint64_t room =
      device_->isCpu() ? privateBytesOfCpuGroup(*device_) / items : kPrivateBytesOfGpuItem;
  if (signature_.privateMemory > room) {
    fail(CL_OUT_OF_RESOURCES, signature_.name, " needs ", signature_.privateMemory,
         " bytes of private memory for each work-item, and the device has ", room,
         items > 1 ? base::concat(" when a group has ", items) : "");
  }
}

const Ref<KernelVariant>& DeviceKernel::variantOf(const Executable& executable) {
  Ref<KernelVariant>& known = variants_[&executable];
  if (!known) {
    known = std::make_shared<KernelVariant>(runtime_.driver(), executable, signature_,
                                            request().guarded, stopFlag_);
  }
  return known;
}

const Ref<KernelVariant>& DeviceKernel::choose(const std::vector<Argument>& arguments,
                                               const WorkSize& size) {
  constexpr size_t kMostRemembered = 1024;
  const message::Proof& proof = signature_.proof;
  if (proof.claims.empty()) return first_;
  gatherFacts(proof, arguments, size, facts_);
  if (const auto known = chosen_.find(facts_); known != chosen_.end()) return known->second;
  const std::vector<message::Site> unproven =
      unprovenSites(proof, facts_, device_->limits().largestGroup);
  const Ref<KernelVariant>& variant =
      variantOf(translations_->testing(signature_, unproven, runtime_.completions()));
  if (chosen_.size() == kMostRemembered) chosen_.clear();
  return chosen_[facts_] = variant;
}

Ref<KernelVariant> DeviceKernel::withRecord(const KernelVariant& variant) const {
  const auto receive = [&runtime = runtime_, translation = variant.translation(),
                        kernel =
                            Ref<const Signature>(translations_->first().translation, &signature_),
                        origin = origin_](const message::Stray& stray) {
    const auto& deliver = runtime.settings().onBoundsReport;
    if (deliver) deliver(describeStray(stray, *translation, *kernel, origin));
  };
  cl_context context = translations_->compilation().context().get();
  return std::make_shared<KernelVariant>(
      variant, std::make_shared<StrayRecord>(runtime_.driver(), context, receive));
}

Ref<KernelVariant> DeviceKernel::prepare(const std::vector<Argument>& arguments,
                                         const WorkSize& size) {
  const Ref<KernelVariant>& variant = choose(arguments, size);
  return request().reportBounds ? withRecord(*variant) : variant;
}

}  // namespace webcl::compute
