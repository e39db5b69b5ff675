#pragma once

#include "compute/context.h"
#include "compute/translations.h"

namespace webcl::compute {

class Kernel;

class Program final : public ContextMember {
 public:
  // The state of one of the context's devices.
  struct Build {
    Ref<Device> device;
    cl_build_status status = CL_BUILD_NONE;
    std::string options;
    cl_int error = CL_SUCCESS;
    std::string log{};
    // Only after success.
    Ref<Translations> translations{};
  };

  static Ref<Program> create(Context& context, std::string source) {
    return std::make_shared<Program>(context, std::move(source));
  }
  Program(Context& context, std::string source);

  const std::string& source() const { return source_; }
  // Where the source stands, if it can be found.
  std::optional<SourceOrigin> origin() const;
  const std::vector<Build>& builds() const { return builds_; }

  // With a callback this returns at once, and a failure shows in the build status alone.
  void build(const std::optional<DeviceList>& devices, const std::optional<std::string>& options,
             std::optional<base::Task> whenFinished);
  Ref<Kernel> createKernel(const std::string& name);
  std::vector<Ref<Kernel>> createKernelsInProgram();

  InfoValue info(Api api, cl_uint name) const;
  InfoValue buildInfo(const Device& device, cl_uint name);

  // Only release() detaches a kernel, so that no error depends on the garbage collector.
  void detachKernel() { --attachedKernels_; }

 private:
  struct Job;

  void dispose() override;
  std::vector<size_t> indicesOf(const std::optional<DeviceList>& devices) const;
  void absorbFinishedJob();
  Ref<const message::Translation> firstTranslation();

  Handle<cl_context> contextHandle_;
  std::string source_;
  std::vector<Build> builds_;
  Ref<Job> job_;
  size_t attachedKernels_ = 0;
};

}  // namespace webcl::compute
