#pragma once

#include "compute/build_options.h"
#include "compute/device.h"
#include "compute/signature.h"

namespace webcl::compute {

// What a build for one device came to.
struct Executable {
  cl_int error = CL_SUCCESS;
  std::string log;
  // Only after success.
  Handle<cl_program> program;
  std::vector<Signature> kernels;
};

// One build for one device. It copies all that it needs, so any thread can run it.
class Compilation {
 public:
  Compilation(const Device& device, Handle<cl_context> context, Ref<const std::string> source,
              const BuildOptions& options);

  Executable run() const noexcept;

 private:
  Executable buildAndDescribe(const std::string& definitions) const;
  Executable buildForNvidia() const;
  Executable build(const std::string& prologue, const std::string& appendix,
                   const std::string& options) const;
  void blameExtensions(Executable& failure) const;
  void vet(Executable& executable) const;

  Driver* driver_;
  cl_device_id device_;
  Handle<cl_context> context_;
  bool strict_;
  bool halfEnabled_;
  std::string prologue_;
  Ref<const std::string> source_;
  std::string options_;
};

}  // namespace webcl::compute
