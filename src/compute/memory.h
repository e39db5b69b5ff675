#pragma once

#include "base/byte_view.h"
#include "compute/context.h"
#include "compute/geometry.h"

namespace webcl::compute {

class Buffer;
class Image;

// The script's side of a transfer: a typed array, or a data object of 2011.
struct HostView : base::ByteView {};

// The part of a script's flags that says how kernels use the memory. Throws INVALID_VALUE.
cl_mem_flags accessOf(cl_mem_flags flags, bool strict);

class MemoryObject : public ContextMember {
 public:
  // Throws once the object is released.
  const Handle<cl_mem>& handle() const {
    requireLive();
    return handle_;
  }
  cl_mem_object_type type() const { return type_; }
  cl_mem_flags flags() const { return flags_; }
  size_t size() const { return size_; }
  // The memory that kernels use, if this thread may use it too while they do not. Otherwise null.
  std::byte* sharedBytes() const { return sharedBytes_; }

  // The 2011 API has one interface for both. These throw INVALID_MEM_OBJECT.
  Buffer& asBuffer();
  Image& asImage();

  InfoValue info(Api api, cl_uint name) const;
  // Of a sub-buffer; otherwise null and 0.
  virtual Buffer* container() const { return nullptr; }
  virtual size_t offset() const { return 0; }

 protected:
  // Calls clCreateBuffer or clCreateImage, with these flags added and this host pointer.
  using Create = std::function<Handle<cl_mem>(cl_mem_flags, void*)>;
  // Enqueues the command that sets the new object to zero.
  using Clear = void (*)(const Submission&, const MemoryObject&);

  MemoryObject(Context& context, cl_mem_object_type type, cl_mem_flags flags, size_t size);

  // Makes the driver's object: a copy of `contents`, or else all zero.
  void allocate(const HostView* contents, const Create& create, Clear clear);
  void standFor(Handle<cl_mem> handle) { handle_ = std::move(handle); }
  void shareMemoryOf(const MemoryObject& container, Handle<cl_mem> handle);
  void dispose() override;

 private:
  void allocateInOurMemory(const Create& create, const HostView* contents);
  void allocateOnDevice(const Create& create, Clear clear);

  cl_mem_object_type type_;
  cl_mem_flags flags_;
  size_t size_;
  Runtime::MemoryClaim claim_;
  Handle<cl_mem> handle_;
  std::byte* sharedBytes_ = nullptr;
};

class Buffer final : public MemoryObject {
 public:
  static Ref<Buffer> create(Context& context, cl_uint flags, Size size,
                            std::optional<HostView> contents);
  // Stands for a buffer that the application made. It counts against no limit.
  static Ref<Buffer> adopt(Context& context, Handle<cl_mem> handle, cl_mem_flags flags,
                           size_t size);
  Ref<Buffer> createSubBuffer(cl_uint flags, Size origin, Size size);

  Buffer* container() const override { return container_.get(); }
  size_t offset() const override { return offset_; }
  base::Scriptable* parent() const override;
  // Of the buffer whose memory this is. Copies use it with offset(), because PoCL 3.1 crashes on a
  // sub-buffer's own handle in most of them.
  const Handle<cl_mem>& rootHandle() const { return container_ ? rootHandle_ : handle(); }

 private:
  Buffer(Context& context, cl_mem_flags flags, size_t size)
      : MemoryObject(context, CL_MEM_OBJECT_BUFFER, flags, size) {}

  void dispose() override;

  Ref<Buffer> container_;
  Handle<cl_mem> rootHandle_;  // which outlives the container's release
  size_t offset_ = 0;
};

}  // namespace webcl::compute
