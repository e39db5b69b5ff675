#include "compute/kernel.h"

#include <algorithm>

namespace webcl::compute {
namespace {

using Kind = Parameter::Kind;

constexpr InfoRow<Kernel> kKernelInfo[] = {
    {CL_KERNEL_FUNCTION_NAME,
     [](auto& kernel, cl_uint) -> InfoValue { return kernel.signature().name; }},
    {CL_KERNEL_NUM_ARGS,
     [](auto& kernel, cl_uint) { return number(kernel.signature().parameters.size()); }},
    {CL_KERNEL_CONTEXT, contextOf},
    {CL_KERNEL_PROGRAM,
     [](auto& kernel, cl_uint) -> InfoValue { return kernel.program().shared_from_this(); }},
    {CL_KERNEL_REFERENCE_COUNT, scriptsReferenceCount, kHistorical},
};

template <class T>
T askGroupInfo(const DeviceKernel& kernel, cl_uint name) {
  const Device& device = kernel.device();
  return device.platform().driver().clGetKernelWorkGroupInfo.value<T>(kernel.handle(), device.id(),
                                                                      name);
}

struct KernelOnDevice {
  const Kernel& kernel;
  const DeviceKernel& onDevice;
};

template <class T>
InfoValue fromDriver(const KernelOnDevice& subject, cl_uint name) {
  return number(askGroupInfo<T>(subject.onDevice, name));
}

constexpr InfoRow<KernelOnDevice> kWorkGroupInfo[] = {
    {CL_KERNEL_WORK_GROUP_SIZE, fromDriver<size_t>},
    {CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, fromDriver<size_t>},
    {CL_KERNEL_PRIVATE_MEM_SIZE, fromDriver<cl_ulong>},
    {CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
     [](auto& subject, cl_uint) { return numbers(subject.onDevice.requiredGroup()); }},
    {CL_KERNEL_LOCAL_MEM_SIZE,
     [](auto& subject, cl_uint) { return number(subject.kernel.localMemory(subject.onDevice)); }},
};

struct MemoryKind {
  Kind kind;
  cl_mem_object_type type;
  const char* noun;
};

constexpr MemoryKind kMemoryKinds[] = {
    {Kind::Buffer, CL_MEM_OBJECT_BUFFER, "a buffer"},
    {Kind::Image2D, CL_MEM_OBJECT_IMAGE2D, "a 2D image"},
    {Kind::Image3D, CL_MEM_OBJECT_IMAGE3D, "a 3D image"},
};

}  // namespace

DeviceKernel::DeviceKernel(Ref<Device> device, cl_program program, const Signature& signature)
    : device_(std::move(device)), appliedStamps_(signature.parameters.size()) {
  Driver& driver = device_->platform().driver();
  handle_ = driver.create(driver.clCreateKernel, program, signature.name.c_str());
  requiredGroup_ = askGroupInfo<Triple>(*this, CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
  ownLocalMemory_ = askGroupInfo<cl_ulong>(*this, CL_KERNEL_LOCAL_MEM_SIZE);
}

void DeviceKernel::apply(const std::vector<Argument>& arguments) {
  const auto& setArg = device_->platform().driver().clSetKernelArg;
  for (cl_uint index = 0; index < arguments.size(); ++index) {
    const Argument& argument = arguments[index];
    if (argument.stamp == appliedStamps_[index]) continue;
    if (const void* object = argument.handle.get()) {
      setArg(handle(), index, sizeof object, &object);
    } else if (argument.localSize > 0) {
      setArg(handle(), index, argument.localSize, nullptr);
    } else {
      setArg(handle(), index, argument.bytes.size(), argument.bytes.data());
    }
    appliedStamps_[index] = argument.stamp;
  }
}

Kernel::Kernel(Program& program, Signature signature)
    : ContextMember({CL_INVALID_KERNEL, "kernel"}, program.context()),
      program_(base::refTo(program)),
      signature_(std::move(signature)),
      slots_(signature_.parameters.size()) {
  for (const Program::Build& build : program.builds()) {
    if (build.status != CL_BUILD_SUCCESS) continue;
    const std::vector<Signature>& kernels = build.executable.kernels;
    if (std::none_of(kernels.begin(), kernels.end(), [this](const Signature& other) {
          return other.name == signature_.name && other.parameters == signature_.parameters;
        })) {
      fail(CL_INVALID_KERNEL_DEFINITION, signature_.name, " is not the same on every device");
    }
    deviceKernels_.push_back(
        std::make_shared<DeviceKernel>(build.device, build.executable.program.get(), signature_));
  }
}

void Kernel::dispose() {
  program_->detachKernel();
  deviceKernels_.clear();
  slots_.clear();
}

const Parameter& Kernel::parameter(Size index) const {
  requireLive();
  if (index < 0 || static_cast<size_t>(index) >= signature_.parameters.size()) {
    fail(CL_INVALID_ARG_INDEX, "there is no argument ", index, ": ", signature_.name, " has ",
         signature_.parameters.size());
  }
  return signature_.parameters[index];
}

void Kernel::setArg(Size index, const ArgumentValue& value) {
  // The Khronos suite fixes this order among released objects.
  if (const auto* sampler = std::get_if<Sampler*>(&value)) (*sampler)->requireLive();
  requireLive();
  if (const auto* memory = std::get_if<MemoryObject*>(&value)) (*memory)->requireLive();
  Slot slot = slotFor(parameter(index), value);
  slot.argument.stamp = ++lastStamp_;
  slots_[index] = std::move(slot);
}

void Kernel::setLocalArg(Size index, double size) {
  if (parameter(index).kind != Parameter::Kind::Local) {
    fail(CL_INVALID_ARG_VALUE, "`", parameter(index).declaration(), "` is not a local pointer");
  }
  setArg(index, size);
}

Kernel::Slot Kernel::slotFor(const Parameter& parameter, const ArgumentValue& value) const {
  if (parameter.kind == Parameter::Kind::Sampler) {
    const auto* sampler = std::get_if<Sampler*>(&value);
    if (sampler == nullptr) refuseValue(parameter, value, "a sampler");
    requireSameContext(**sampler);
    return {{}, nullptr, base::refTo(**sampler)};
  }
  for (const MemoryKind& wanted : kMemoryKinds) {
    if (parameter.kind != wanted.kind) continue;
    const auto* memory = std::get_if<MemoryObject*>(&value);
    if (memory == nullptr || (*memory)->type() != wanted.type) {
      refuseValue(parameter, value, wanted.noun);
    }
    requireSameContext(**memory);
    return {{}, base::refTo(**memory), nullptr};
  }
  return {encodeValue(parameter, value, runtime().strict()), nullptr, nullptr};
}

InfoValue Kernel::info(Api api, cl_uint name) const {
  requireLive();
  return query(kKernelInfo, *this, audience(api), name);
}

InfoValue Kernel::workGroupInfo(const Device* device, cl_uint name) const {
  requireLive();
  if (device == nullptr && deviceKernels_.size() > 1 && runtime().strict()) {
    fail(CL_INVALID_DEVICE, "the kernel is on several devices; say which");
  }
  const Ref<DeviceKernel> kernel = device == nullptr ? deviceKernels_.front() : on(*device);
  if (!kernel) fail(CL_INVALID_DEVICE, "the kernel was not built for ", device->name());
  return query(kWorkGroupInfo, KernelOnDevice{*this, *kernel}, kEveryone, name);
}

Ref<DeviceKernel> Kernel::on(const Device& device) const {
  for (const Ref<DeviceKernel>& kernel : deviceKernels_) {
    if (&kernel->device() == &device) return kernel;
  }
  return nullptr;
}

std::vector<Argument> Kernel::captureArguments() const {
  std::vector<Argument> arguments;
  arguments.reserve(slots_.size());
  for (const Slot& slot : slots_) {
    const auto refuse = [&](cl_int code, const char* reason) {
      fail(code, "argument ", arguments.size(), " of ", signature_.name, ", `",
           signature_.parameters[arguments.size()].declaration(), "`, ", reason);
    };
    if (slot.argument.stamp == 0) refuse(CL_INVALID_KERNEL_ARGS, "has not been set");
    if (slot.memory && slot.memory->released()) refuse(CL_INVALID_MEM_OBJECT, "has been released");
    if (slot.sampler && slot.sampler->released()) refuse(CL_INVALID_SAMPLER, "has been released");
    Argument& argument = arguments.emplace_back(slot.argument);
    if (slot.memory) argument.handle = slot.memory->handle();
    if (slot.sampler) argument.handle = slot.sampler->handle();
  }
  return arguments;
}

uint64_t Kernel::localMemory(const DeviceKernel& kernel) const {
  uint64_t total = kernel.ownLocalMemory();
  for (const Slot& slot : slots_) total += slot.argument.localSize;
  return total;
}

}  // namespace webcl::compute
