#pragma once

#include "compute/build_options.h"
#include "compute/device.h"
#include "compute/front_end.h"

namespace webcl::compute {

// What a build for one device came to.
struct Executable {
  cl_int error = CL_SUCCESS;
  // Never null after a build, and empty if the front end gave no answer.
  Ref<const message::Translation> translation;
  // What there is to say after the front end's diagnostics.
  std::string log;
  // Only after success.
  Handle<cl_program> program;
};

// The build of one source for one device. It copies all that it needs, so any thread can run it.
class Compilation {
 public:
  Compilation(const Device& device, Handle<cl_context> context, const std::string& source,
              const BuildOptions& options);

  const message::Request& request() const { return request_; }
  const Handle<cl_context>& context() const { return context_; }

  Executable run() const noexcept { return run(request_, read_); }
  // One kernel again, with tests at these sites. It sees the files that the first run saw.
  Executable runDoubting(const std::string& kernel, std::vector<message::Site> sites,
                         const message::Files& files) const noexcept;

 private:
  Executable run(const message::Request& request, const ReadInclude& read) const noexcept;
  void build(Executable& executable) const;
  void explainMissingExtension(Executable& failure) const;

  Driver* driver_;
  cl_device_id device_;
  Handle<cl_context> context_;
  message::Request request_;
  ReadInclude read_;
  std::vector<std::string> driverFlags_;
  std::shared_ptr<base::Profile> profile_;
};

}  // namespace webcl::compute
