#pragma once

#include <map>

#include "compute/runtime.h"
#include "compute/samplers.h"

namespace webcl::compute {

class Context final : public Resource {
 public:
  // With a handle, this stands for a context that the application made.
  Context(Runtime& runtime, Api api, DeviceList devices, Handle<cl_context> adopted = nullptr);
  ~Context() override;

  Runtime& runtime() const { return runtime_; }
  // Of the entry point that made it. An enqueue returns its event in a context of 2011.
  Api api() const { return api_; }
  const DeviceList& devices() const { return devices_; }
  void requireDevice(const Device& device) const;
  bool runsOnCpu() const;
  // Throws once the context is released.
  const Handle<cl_context>& handle() const;

  InfoValue info(Api api, cl_uint name) const;
  void releaseAll();

  // The formats of OpenCL 1.1 among the driver's.
  const std::vector<cl_image_format>& imageFormats(cl_mem_flags access, cl_mem_object_type type);
  const Ref<Samplers>& samplers() const { return samplers_; }
  // A queue for our own commands, apart from the script's.
  Scheduler& serviceQueue();

  ResourceList& members() { return members_; }

  // An unset user event owns the commands and callbacks behind it. Until it is set we keep it,
  // so that they do not vanish, or start, at the whim of the garbage collector.
  void keepUntilSet(Ref<Event> event) { unsetEvents_.insert(std::move(event)); }
  void forgetUnset(const Ref<Event>& event) { unsetEvents_.erase(event); }
  const std::unordered_set<Ref<Event>>& unsetEvents() const { return unsetEvents_; }

 private:
  void dispose() override;

  Runtime& runtime_;
  Api api_;
  DeviceList devices_;
  Runtime::MemoryClaim claim_;
  Handle<cl_context> handle_;
  Ref<Samplers> samplers_ = std::make_shared<Samplers>();
  Ref<Scheduler> serviceQueue_;
  ResourceList members_;
  std::map<std::pair<cl_mem_flags, cl_mem_object_type>, std::vector<cl_image_format>> formats_;
  std::unordered_set<Ref<Event>> unsetEvents_;
};

// A resource that belongs to a context, and outlives its release.
class ContextMember : public Resource {
 public:
  ~ContextMember() override { leaveList(); }

  Context& context() const { return *context_; }
  Runtime& runtime() const { return context_->runtime(); }
  base::Scriptable* parent() const override { return context_.get(); }

 protected:
  explicit ContextMember(Kind kind) : Resource(kind) {}
  ContextMember(Kind kind, Context& context) : Resource(kind) { join(context); }

  void join(Context& context) {
    context_ = base::refTo(context);
    joinList(context.members());
  }
  Audience audience(Api api) const { return runtime().settings().audience(api); }
  void requireSameContext(const ContextMember& other) const {
    if (other.context_ != context_) {
      fail(CL_INVALID_CONTEXT, "the ", other.noun(), " and the ", noun(),
           " belong to different contexts");
    }
  }

 private:
  Ref<Context> context_;
};

template <class Member>
InfoValue contextOf(const Member& member, cl_uint) {
  return member.context().shared_from_this();
}

}  // namespace webcl::compute
