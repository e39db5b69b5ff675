#include "compute/memory.h"

#include <algorithm>
#include <cstring>

#include "compute/huge_pages.h"
#include "compute/image.h"
#include "compute/tuning.h"

namespace webcl::compute {
namespace {

constexpr cl_mem_flags kHostDataFlags = CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR;

constexpr InfoRow<MemoryObject> kMemoryInfo[] = {
    {CL_MEM_TYPE, [](auto& memory, cl_uint) { return number(memory.type()); }},
    {CL_MEM_FLAGS, [](auto& memory, cl_uint) { return number(memory.flags()); }},
    {CL_MEM_SIZE, [](auto& memory, cl_uint) { return number(memory.size()); }},
    {CL_MEM_CONTEXT, contextOf},
    {CL_MEM_ASSOCIATED_MEMOBJECT,
     [](auto& memory, cl_uint) -> InfoValue {
       return memory.container() == nullptr ? nullptr : memory.container()->shared_from_this();
     }},
    {CL_MEM_OFFSET, [](auto& memory, cl_uint) { return number(memory.offset()); }},
    // Scripts cannot map memory.
    {CL_MEM_MAP_COUNT, [](auto&, cl_uint) { return number(0); }, kHistorical},
    {CL_MEM_REFERENCE_COUNT, scriptsReferenceCount, kHistorical},
};

void clearBuffer(const Submission& submit, const MemoryObject& buffer) {
  // The widest pattern that divides the size is the fastest.
  constexpr std::array<std::byte, 16> kZeros{};
  size_t patternSize = kZeros.size();
  while (buffer.size() % patternSize != 0) patternSize /= 2;
  submit(submit.driver.clEnqueueFillBuffer, buffer.handle().get(), kZeros.data(), patternSize, 0,
         buffer.size());
}

base::ByteView allocateForCpu(Context& context, size_t size) {
  const size_t alignment = context.devices().front()->limits().baseAlignment;
  Runtime& runtime = context.runtime();
  if (size < kHugePage || runtime.settings().noTune) return base::allocateZeroed(size, alignment);
  // Grids that begin alike would compete for the same sets of every cache.
  constexpr size_t kStagger = (16 << 10) + 640;
  constexpr size_t kPositions = 8;
  const size_t offset = runtime.tuning().largeAllocations++ % kPositions * kStagger;
  return allocateInHugePages(size, offset / alignment * alignment);
}

// OpenCL lets a driver work on a copy of the memory that it is given. PoCL does not, on a CPU.
bool worksInPlace(const Context& context) {
  return std::ranges::all_of(context.devices(), [](const Ref<Device>& device) {
    const Platform& platform = device->platform();
    return platform.name() == "Portable Computing Language" &&
           platform.driver().clGetDeviceInfo.value<cl_bool>(device->id(),
                                                            CL_DEVICE_HOST_UNIFIED_MEMORY) != 0;
  });
}

}  // namespace

cl_mem_flags accessOf(cl_mem_flags flags, bool strict) {
  const cl_mem_flags access = strict ? flags : flags & ~(kHostDataFlags | CL_MEM_ALLOC_HOST_PTR);
  if (access == 0 && !strict) return CL_MEM_READ_WRITE;
  if (access != CL_MEM_READ_WRITE && access != CL_MEM_READ_ONLY && access != CL_MEM_WRITE_ONLY) {
    fail(CL_INVALID_VALUE, "memFlags must be MEM_READ_WRITE, MEM_READ_ONLY or MEM_WRITE_ONLY, not ",
         base::hex(flags));
  }
  return access;
}

MemoryObject::MemoryObject(Context& context, cl_mem_object_type type, cl_mem_flags flags,
                           size_t size)
    : ContextMember({CL_INVALID_MEM_OBJECT, type == CL_MEM_OBJECT_BUFFER ? "buffer" : "image"},
                    context),
      type_(type),
      flags_(flags),
      size_(size) {}

Buffer& MemoryObject::asBuffer() {
  requireLive();
  if (type_ != CL_MEM_OBJECT_BUFFER)
    fail(CL_INVALID_MEM_OBJECT, "a buffer is needed, not an image");
  return static_cast<Buffer&>(*this);
}

Image& MemoryObject::asImage() {
  requireLive();
  if (type_ == CL_MEM_OBJECT_BUFFER)
    fail(CL_INVALID_MEM_OBJECT, "an image is needed, not a buffer");
  return static_cast<Image&>(*this);
}

InfoValue MemoryObject::info(Api api, cl_uint name) const {
  requireLive();
  return query(kMemoryInfo, *this, audience(api), name);
}

void MemoryObject::allocate(const HostView* contents, const Create& create, Clear clear) {
  if (contents == nullptr && (flags_ & kHostDataFlags) != 0) {
    fail(CL_INVALID_HOST_PTR, "memFlags asks for the data of a host array, and none was given");
  }
  claim_ = runtime().claimMemory(size_);
  runtime().retryIfOutOfMemory([&] {
    handle_ = nullptr;
    if (context().runsOnCpu() && (contents == nullptr || type_ == CL_MEM_OBJECT_BUFFER)) {
      allocateInOurMemory(create, contents);
    } else if (contents != nullptr) {
      handle_ = create(CL_MEM_COPY_HOST_PTR, contents->data);
    } else {
      allocateOnDevice(create, clear);
    }
  });
}

// The system's zero pages need no clearing, and no turn on a device that may be busy.
void MemoryObject::allocateInOurMemory(const Create& create, const HostView* contents) {
  std::shared_ptr<base::ByteView> bytes;
  try {
    bytes = std::make_shared<base::ByteView>(allocateForCpu(context(), size_));
  } catch (const std::bad_alloc&) {
    fail(CL_MEM_OBJECT_ALLOCATION_FAILURE, "there is no memory for ", size_, " bytes");
  }
  if (contents != nullptr) std::memcpy(bytes->data, contents->data, size_);
  if (worksInPlace(context())) sharedBytes_ = bytes->data;
  const Handle<cl_mem> handle = create(CL_MEM_USE_HOST_PTR, bytes->data);
  runtime().driver().keepUntilFreed(handle.get(), std::move(bytes));
  handle_ = handle;
}

// Waiting here also makes a driver that allocates lazily fail now, and not in some later launch.
void MemoryObject::allocateOnDevice(const Create& create, Clear clear) {
  handle_ = create(0, nullptr);
  const auto command = std::make_shared<Command>(CL_COMMAND_FILL_BUFFER);
  command->interest = Command::Interest::Certain;
  command->submit = [&](const Submission& submit) { clear(submit, *this); };
  context().serviceQueue().enqueue(command);
  runtime().completions().wait(*command);
  if (command->failed()) fail(command->outcome, "the device could not provide ", size_, " bytes");
}

void MemoryObject::shareMemoryOf(const MemoryObject& container, Handle<cl_mem> handle) {
  claim_ = container.claim_;
  if (container.sharedBytes_ != nullptr) sharedBytes_ = container.sharedBytes_ + offset();
  handle_ = std::move(handle);
}

void MemoryObject::dispose() {
  handle_ = nullptr;
  claim_ = nullptr;
}

Ref<Buffer> Buffer::create(Context& context, cl_uint flags, Size size,
                           std::optional<HostView> contents) {
  cl_context handle = context.handle().get();
  accessOf(flags, context.runtime().strict());
  for (const Ref<Device>& device : context.devices()) {
    const cl_ulong largest = device->limits().largestAllocation;
    if (size <= 0 || static_cast<cl_ulong>(size) > largest) {
      fail(CL_INVALID_BUFFER_SIZE, "the size must be from 1 to ", largest, " bytes, not ", size);
    }
  }
  if (contents && contents->size < static_cast<size_t>(size)) {
    fail(CL_INVALID_HOST_PTR, "the size is ", size, " bytes but hostPtr holds ", contents->size);
  }
  Ref<Buffer> buffer(new Buffer(context, flags, size));
  Driver& driver = context.runtime().driver();
  // Always read-write: old kernels write to read-only buffers, and a driver may trap on that.
  const auto create = [&](cl_mem_flags hostFlags, void* host) {
    return driver.create(driver.clCreateBuffer, handle, CL_MEM_READ_WRITE | hostFlags, size, host);
  };
  buffer->allocate(contents ? &*contents : nullptr, create, clearBuffer);
  return buffer;
}

Ref<Buffer> Buffer::adopt(Context& context, Handle<cl_mem> handle, cl_mem_flags flags,
                          size_t size) {
  Ref<Buffer> buffer(new Buffer(context, flags, size));
  buffer->standFor(std::move(handle));
  return buffer;
}

Ref<Buffer> Buffer::createSubBuffer(cl_uint subFlags, Size origin, Size subSize) {
  requireLive();
  if (container_) fail(CL_INVALID_MEM_OBJECT, "a sub-buffer cannot have sub-buffers");
  const bool strict = runtime().strict();
  const cl_mem_flags ownAccess = accessOf(flags(), strict);
  const cl_mem_flags access = subFlags == 0 && !strict ? ownAccess : accessOf(subFlags, strict);
  if (ownAccess != CL_MEM_READ_WRITE && access != ownAccess) {
    fail(CL_INVALID_VALUE, "a sub-buffer cannot allow kernels more than its buffer, which is ",
         ownAccess == CL_MEM_READ_ONLY ? "MEM_READ_ONLY" : "MEM_WRITE_ONLY");
  }
  if (subSize == 0) fail(CL_INVALID_VALUE, "the size must not be 0");
  requireRange("the buffer", size(), origin, subSize);
  for (const Ref<Device>& device : context().devices()) {
    if (origin % device->limits().baseAlignment != 0) {
      fail(CL_MISALIGNED_SUB_BUFFER_OFFSET, "the origin must be a multiple of ",
           device->limits().baseAlignment, " bytes, not ", origin);
    }
  }
  Driver& driver = runtime().driver();
  const cl_buffer_region region{static_cast<size_t>(origin), static_cast<size_t>(subSize)};
  Ref<Buffer> part(new Buffer(context(), access, subSize));
  part->container_ = base::refTo(*this);
  part->rootHandle_ = handle();
  part->offset_ = origin;
  part->shareMemoryOf(*this,
                      driver.create(driver.clCreateSubBuffer, handle().get(), CL_MEM_READ_WRITE,
                                    CL_BUFFER_CREATE_TYPE_REGION, &region));
  return part;
}

void Buffer::dispose() {
  MemoryObject::dispose();
  rootHandle_ = nullptr;
}

base::Scriptable* Buffer::parent() const {
  return container_ ? container_.get() : MemoryObject::parent();
}

}  // namespace webcl::compute
