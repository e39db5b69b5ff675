#include "compute/compiler.h"

#include "compute/kernel_request.h"
#include "compute/platform.h"

namespace webcl::compute {
namespace {

// WebCL's name of an extension of the language, if it has one.
std::string_view webclNameOf(std::string_view extension) {
  return extension == "cl_khr_fp64"   ? kDoubleExtension
         : extension == "cl_khr_fp16" ? kHalfExtension
                                      : "";
}

KernelTarget targetOf(const Device& device) {
  return {device.isCpu(), [&device](std::string_view name) {
            if (!device.platform().settings().strict) return device.hasDriverExtension(name);
            return device.isEnabled(webclNameOf(name));
          }};
}

}  // namespace

Compilation::Compilation(const Device& device, Handle<cl_context> context,
                         const std::string& source, const BuildOptions& options)
    : driver_(&device.platform().driver()),
      device_(device.id()),
      context_(std::move(context)),
      request_(requestFor(source, options, targetOf(device), device.platform().settings())),
      read_(includesThrough(device.platform().settings().files)),
      driverFlags_(options.uncheckedFlags),
      profile_(device.platform().settings().profile) {
  if (device.hasDriverExtension("cl_nv_compiler_options")) {
    driverFlags_.insert(driverFlags_.end(), options.nvidiaFlags.begin(), options.nvidiaFlags.end());
  }
}

Executable Compilation::runDoubting(const std::string& kernel, std::vector<message::Site> sites,
                                    const message::Files& files) const noexcept {
  message::Request request = request_;
  request.onlyKernel = kernel;
  request.doubtedSites = std::move(sites);
  return run(request, [&](const std::string& path) {
    const auto found = files.find(path);
    return found == files.end() ? std::nullopt : found->second;
  });
}

Executable Compilation::run(const message::Request& request,
                            const ReadInclude& read) const noexcept {
  const auto translation = std::make_shared<message::Translation>();
  Executable executable{CL_BUILD_PROGRAM_FAILURE, translation, "", nullptr};
  try {
    *translation = translate(request, read, profile_.get());
    translation->succeeded ? build(executable) : explainMissingExtension(executable);
  } catch (const Error& error) {
    executable = {error.code(), translation, error.what(), nullptr};
  } catch (const std::exception& error) {
    executable = {CL_OUT_OF_HOST_MEMORY, translation, error.what(), nullptr};
  }
  return executable;
}

void Compilation::build(Executable& executable) const {
  const base::Profile::Span span(profile_.get(), base::Profile::Kind::Build, "driver build");
  const message::Translation& translation = *executable.translation;
  const std::string options = base::trim(
      base::concat(base::join(translation.flags, " "), " ", base::join(driverFlags_, " ")));
  const char* characters = translation.text.c_str();
  const size_t length = translation.text.size();
  Handle<cl_program> program =
      driver_->create(driver_->clCreateProgramWithSource, context_.get(), 1, &characters, &length);
  executable.error = driver_->clBuildProgram.function(program.get(), 1, &device_, options.c_str(),
                                                      nullptr, nullptr);
  if (executable.error == CL_SUCCESS) {
    executable.program = std::move(program);
  } else if (executable.error == CL_BUILD_PROGRAM_FAILURE) {
    executable.log = base::concat(
        "error: the driver refused ", request_.guarded ? "the guarded form of " : "",
        "the source:\n",
        driver_->clGetProgramBuildInfo.text(program.get(), device_, CL_PROGRAM_BUILD_LOG));
  } else {
    // PoCL aborts when asked for the log of a build that it never began.
    executable.log = base::concat("the driver refused to build with the options \"", options, "\"");
  }
}

// The Khronos suite wants WEBCL_EXTENSION_NOT_ENABLED for both extensions, but for doubles it also
// wants BUILD_PROGRAM_FAILURE, and in a page of the core.
void Compilation::explainMissingExtension(Executable& failure) const {
  const std::string& missing = failure.translation->missingExtension;
  const std::string_view name = webclNameOf(missing);
  if (name.empty()) return;
  if (request_.strict && name == kHalfExtension) failure.error = kExtensionNotEnabled;
  failure.log = request_.strict ? base::concat("note: this needs webcl.enableExtension(\"", name,
                                               "\") before the build")
                                : base::concat("note: the device does not have ", missing);
}

}  // namespace webcl::compute
