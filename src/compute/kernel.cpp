#include "compute/kernel.h"

#include <algorithm>

#include "compute/saved_launch.h"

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
    {CL_KERNEL_WORK_GROUP_SIZE,
     [](auto& subject, cl_uint) {
       const DeviceKernel& kernel = subject.onDevice;
       const size_t limit = kernel.device().reportedGroupLimit(kernel.largestGroup());
       return number(std::max<uint64_t>(limit, volumeOf(kernel.requiredGroup())));
     }},
    {CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, fromDriver<size_t>},
    {CL_KERNEL_PRIVATE_MEM_SIZE,
     [](auto& subject, cl_uint) { return number(subject.onDevice.signature().privateMemory); }},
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

// Null for a parameter that takes no object.
ContextMember* objectFor(const Parameter& parameter, const ArgumentValue& value) {
  if (parameter.kind == Kind::Sampler) {
    const auto* sampler = std::get_if<Sampler*>(&value);
    if (sampler == nullptr) refuseValue(parameter, value, "a sampler");
    return *sampler;
  }
  for (const MemoryKind& wanted : kMemoryKinds) {
    if (parameter.kind != wanted.kind) continue;
    const auto* memory = std::get_if<MemoryObject*>(&value);
    if (memory == nullptr || (*memory)->type() != wanted.type) {
      refuseValue(parameter, value, wanted.noun);
    }
    return *memory;
  }
  return nullptr;
}

std::shared_ptr<void> handleOf(const Parameter& parameter, const ContextMember& object) {
  if (parameter.kind == Kind::Sampler) return static_cast<const Sampler&>(object).handle();
  return static_cast<const MemoryObject&>(object).handle();
}

// NVIDIA's driver can crash on releasing a sub-buffer that a kernel has used, so a guarded kernel
// gets the whole buffer. That might not fit in constant memory.
void locate(const Buffer& buffer, const Parameter& parameter, Argument& argument) {
  const bool takesWhole = buffer.container() != nullptr && parameter.addressQualifier == "global";
  argument.container = takesWhole ? buffer.rootHandle().get() : argument.object;
  argument.extent = {takesWhole ? buffer.offset() : 0, buffer.size()};
}

}  // namespace

Kernel::Kernel(Program& program, Ref<const Signature> signature)
    : ContextMember({CL_INVALID_KERNEL, "kernel"}, program.context()),
      program_(base::refTo(program)),
      signature_(std::move(signature)),
      arguments_(signature_->parameters.size()),
      objects_(arguments_.size()) {
  for (const Program::Build& build : program.builds()) {
    if (build.status != CL_BUILD_SUCCESS) continue;
    const std::vector<Signature>& kernels = build.translations->first().translation->kernels;
    const auto own = std::find_if(kernels.begin(), kernels.end(), [this](const Signature& other) {
      return other.name == signature_->name && other.parameters == signature_->parameters;
    });
    if (own == kernels.end()) {
      fail(CL_INVALID_KERNEL_DEFINITION, signature_->name, " is not the same on every device");
    }
    deviceKernels_.push_back(std::make_shared<DeviceKernel>(program, build, *own));
  }
}

void Kernel::dispose() {
  program_->detachKernel();
  deviceKernels_.clear();
  objects_.clear();
}

const Parameter& Kernel::parameter(Size index) const {
  requireLive();
  if (index < 0 || static_cast<size_t>(index) >= signature_->parameters.size()) {
    fail(CL_INVALID_ARG_INDEX, "there is no argument ", index, ": ", signature_->name, " has ",
         signature_->parameters.size());
  }
  return signature_->parameters[index];
}

void Kernel::setArg(Size index, const ArgumentValue& value) {
  // The Khronos suite fixes this order among released objects.
  if (const auto* sampler = std::get_if<Sampler*>(&value)) (*sampler)->requireLive();
  requireLive();
  if (const auto* memory = std::get_if<MemoryObject*>(&value)) (*memory)->requireLive();
  const Parameter& declared = parameter(index);
  if (ContextMember* object = objectFor(declared, value)) {
    requireSameContext(*object);
    arguments_[index].object = handleOf(declared, *object).get();
    if (declared.isPointer()) locate(static_cast<Buffer&>(*object), declared, arguments_[index]);
    objects_[index] = base::refTo(*object);
  } else {
    arguments_[index] = encodeValue(declared, value, runtime().strict());
    arguments_[index].extent.length = arguments_[index].localSize;
  }
  arguments_[index].stamp = ++lastStamp_;
}

void Kernel::setLocalArg(Size index, double size) {
  if (parameter(index).kind != Parameter::Kind::Local) {
    fail(CL_INVALID_ARG_VALUE, "`", parameter(index).declaration(), "` is not a local pointer");
  }
  setArg(index, size);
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

const Ref<DeviceKernel>& Kernel::on(const Device& device) const {
  static const Ref<DeviceKernel> kNone;
  for (const Ref<DeviceKernel>& kernel : deviceKernels_) {
    if (&kernel->device() == &device) return kernel;
  }
  return kNone;
}

const std::vector<Argument>& Kernel::checkedArguments() const {
  for (size_t index = 0; index < arguments_.size(); ++index) {
    const Parameter& declared = signature_->parameters[index];
    const auto refuse = [&](cl_int code, const char* reason) {
      fail(code, "argument ", index, " of ", signature_->name, ", `", declared.declaration(), "`, ",
           reason);
    };
    if (arguments_[index].stamp == 0) refuse(CL_INVALID_KERNEL_ARGS, "has not been set");
    if (objects_[index] && objects_[index]->released()) {
      const bool isSampler = declared.kind == Parameter::Kind::Sampler;
      refuse(isSampler ? CL_INVALID_SAMPLER : CL_INVALID_MEM_OBJECT, "has been released");
    }
  }
  return arguments_;
}

void Kernel::saveArguments(SavedLaunch& launch) const {
  launch.arguments = arguments_;
  std::vector<std::shared_ptr<void>>& handles = launch.handles;
  handles.clear();
  for (size_t index = 0; index < objects_.size(); ++index) {
    if (!objects_[index]) continue;
    const Parameter& declared = signature_->parameters[index];
    handles.push_back(handleOf(declared, *objects_[index]));
    if (declared.isPointer() && arguments_[index].container != arguments_[index].object) {
      handles.push_back(static_cast<const Buffer&>(*objects_[index]).rootHandle());
    }
  }
}

uint64_t Kernel::localMemory(const DeviceKernel& kernel) const {
  uint64_t total = kernel.signature().localMemory;
  for (const Argument& argument : arguments_) total += argument.localSize;
  return total;
}

}  // namespace webcl::compute
