#include "compute/program.h"

#include <algorithm>

#include "compute/build_log.h"
#include "compute/kernel.h"
#include "compute/kernel_request.h"

namespace webcl::compute {

// Shared with the thread that builds, which owns `results` until `done`.
struct Program::Job {
  std::vector<size_t> indices;
  std::vector<Ref<const Compilation>> compilations;
  std::vector<Executable> results;
  std::atomic<bool> done = false;
};

namespace {

// Empty for a device that has none.
std::vector<unsigned char> binaryOf(const Program& program, const Program::Build& build) {
  if (!build.translations) return {};
  cl_program handle = build.translations->first().program.get();
  const auto& ask = program.runtime().driver().clGetProgramInfo;
  std::vector<std::vector<unsigned char>> binaries;
  for (const size_t size : ask.list<size_t>(handle, CL_PROGRAM_BINARY_SIZES)) {
    binaries.emplace_back(size);
  }
  std::vector<unsigned char*> targets;
  targets.reserve(binaries.size());
  for (std::vector<unsigned char>& binary : binaries) targets.push_back(binary.data());
  ask(handle, CL_PROGRAM_BINARIES, targets.size() * sizeof(unsigned char*), targets.data(),
      nullptr);
  const auto built = std::find_if(binaries.begin(), binaries.end(),
                                  [](const auto& binary) { return !binary.empty(); });
  return built == binaries.end() ? std::vector<unsigned char>() : *built;
}

InfoValue binarySizes(const Program& program, cl_uint) {
  std::vector<size_t> sizes;
  for (const auto& build : program.builds()) sizes.push_back(binaryOf(program, build).size());
  return numbers(sizes);
}

// Strings with one character for each byte.
InfoValue binaries(const Program& program, cl_uint) {
  std::vector<std::string> strings;
  for (const auto& build : program.builds()) {
    std::string& utf8 = strings.emplace_back();
    for (const unsigned char byte : binaryOf(program, build)) {
      if (byte >= 0x80) utf8 += static_cast<char>(0xC0 | byte >> 6);
      utf8 += static_cast<char>(byte >= 0x80 ? byte & 0xBF : byte);
    }
  }
  return strings;
}

constexpr InfoRow<Program> kProgramInfo[] = {
    {CL_PROGRAM_CONTEXT, contextOf},
    {CL_PROGRAM_NUM_DEVICES,
     [](auto& program, cl_uint) { return number(program.builds().size()); }},
    {CL_PROGRAM_DEVICES,
     [](auto& program, cl_uint) { return objects(program.context().devices()); }},
    {CL_PROGRAM_SOURCE, [](auto& program, cl_uint) -> InfoValue { return program.source(); }},
    {CL_PROGRAM_REFERENCE_COUNT, scriptsReferenceCount, kHistorical},
    {CL_PROGRAM_BINARY_SIZES, binarySizes, kHistorical},
    {CL_PROGRAM_BINARIES, binaries, kHistorical},
};

constexpr InfoRow<Program::Build> kBuildInfo[] = {
    {CL_PROGRAM_BUILD_STATUS, [](auto& build, cl_uint) { return number(build.status); }},
    {CL_PROGRAM_BUILD_OPTIONS, [](auto& build, cl_uint) -> InfoValue { return build.options; }},
    {CL_PROGRAM_BUILD_LOG, [](auto& build, cl_uint) -> InfoValue { return build.log; }},
};

}  // namespace

Program::Program(Context& context, std::string source)
    : ContextMember({CL_INVALID_PROGRAM, "program"}, context), contextHandle_(context.handle()) {
  requireKernelText(source);
  source_ = std::move(source);
  for (const Ref<Device>& device : context.devices()) builds_.emplace_back().device = device;
}

std::optional<SourceOrigin> Program::origin() const {
  const auto& locate = runtime().settings().locateSource;
  return locate ? locate(source_) : std::nullopt;
}

void Program::dispose() {
  contextHandle_ = nullptr;
  builds_.clear();
  job_ = nullptr;
}

std::vector<size_t> Program::indicesOf(const std::optional<DeviceList>& devices) const {
  // In the 2011 API an empty list is NULL, which means every device.
  const bool all = !devices || (devices->empty() && context().api() == Api::Prototype);
  const DeviceList& wanted = all ? context().devices() : *devices;
  if (wanted.empty()) fail(CL_INVALID_VALUE, "the list of devices is empty");
  for (size_t index = 0; index < wanted.size(); ++index) {
    if (!wanted[index]) fail(CL_INVALID_DEVICE, "devices[", index, "] is not a WebCLDevice");
    context().requireDevice(*wanted[index]);
  }
  std::vector<size_t> indices;
  for (size_t index = 0; index < builds_.size(); ++index) {
    if (std::count(wanted.begin(), wanted.end(), builds_[index].device) > 0) {
      indices.push_back(index);
    }
  }
  return indices;
}

void Program::build(const std::optional<DeviceList>& devices,
                    const std::optional<std::string>& options,
                    std::optional<base::Task> whenFinished) {
  requireLive();
  if (!whenFinished) runtime().requireOutsideCallback("build without a callback");
  const auto job = std::make_shared<Job>();
  job->indices = indicesOf(devices);
  BuildOptions checked = BuildOptions::parse(options.value_or(""), runtime().strict());
  checked.addHostsOwn(runtime().settings().buildOptions);
  absorbFinishedJob();
  if (job_) fail(CL_INVALID_OPERATION, "an earlier build of this program has not finished");
  if (attachedKernels_ > 0) {
    fail(CL_INVALID_OPERATION, "the program has kernels; release them before building it again");
  }

  for (const size_t index : job->indices) {
    job->compilations.push_back(
        std::make_shared<Compilation>(*builds_[index].device, contextHandle_, source_, checked));
  }
  Completions& completions = runtime().completions();
  const base::Task compile = [job] {
    for (const auto& compilation : job->compilations) job->results.push_back(compilation->run());
    job->done = true;
  };
  if (whenFinished) {
    completions.inBackground(compile, [self = base::refTo(*this), callback = *whenFinished] {
      self->runtime().completions().deliver(callback, [self] { return self->released(); });
    });
  } else {
    completions.inBackground(compile);
  }
  job_ = job;
  for (const size_t index : job->indices) {
    builds_[index] = {builds_[index].device, CL_BUILD_IN_PROGRESS, options.value_or("")};
  }
  if (whenFinished) return;

  completions.waitUntil([&] { return job->done.load(); });
  absorbFinishedJob();
  for (const size_t index : job->indices) {
    const Build& result = builds_[index];
    if (result.status == CL_BUILD_SUCCESS) continue;
    fail(result.error, "the program did not build for ", result.device->name(), ":\n", result.log);
  }
}

void Program::absorbFinishedJob() {
  if (!job_ || !job_->done) return;
  for (size_t position = 0; position < job_->indices.size(); ++position) {
    Build& build = builds_[job_->indices[position]];
    Executable& result = job_->results[position];
    const std::vector<message::Diagnostic>& diagnostics = result.translation->diagnostics;
    build.error = result.error;
    build.log = (diagnostics.empty() ? "" : formatDiagnostics(diagnostics, origin())) + result.log;
    build.status = result.program ? CL_BUILD_SUCCESS : CL_BUILD_ERROR;
    if (!result.program) continue;
    build.translations =
        std::make_shared<Translations>(job_->compilations[position], std::move(result));
  }
  job_ = nullptr;
}

Ref<const message::Translation> Program::firstTranslation() {
  requireLive();
  absorbFinishedJob();
  for (const Build& build : builds_) {
    if (build.status == CL_BUILD_SUCCESS) return build.translations->first().translation;
  }
  const bool failed = std::any_of(builds_.begin(), builds_.end(), [](const Build& build) {
    return build.status == CL_BUILD_ERROR;
  });
  fail(CL_INVALID_PROGRAM_EXECUTABLE, job_     ? "the program is still being built"
                                      : failed ? "the program failed to build; see its build log"
                                               : "the program has not been built");
}

Ref<Kernel> Program::createKernel(const std::string& name) {
  std::vector<std::string> names;
  const Ref<const message::Translation> translation = firstTranslation();
  for (const Signature& signature : translation->kernels) {
    if (signature.name == name) {
      auto kernel = std::make_shared<Kernel>(*this, Ref<const Signature>(translation, &signature));
      ++attachedKernels_;
      return kernel;
    }
    names.push_back(signature.name);
  }
  fail(CL_INVALID_KERNEL_NAME, "the program has no kernel \"", name, "\"; it has ",
       names.empty() ? "none" : base::join(names, ", "));
}

std::vector<Ref<Kernel>> Program::createKernelsInProgram() {
  std::vector<Ref<Kernel>> kernels;
  const Ref<const message::Translation> translation = firstTranslation();
  for (const Signature& signature : translation->kernels) {
    kernels.push_back(
        std::make_shared<Kernel>(*this, Ref<const Signature>(translation, &signature)));
  }
  attachedKernels_ += kernels.size();
  return kernels;
}

InfoValue Program::info(Api api, cl_uint name) const {
  requireLive();
  return query(kProgramInfo, *this, audience(api), name);
}

InfoValue Program::buildInfo(const Device& device, cl_uint name) {
  requireLive();
  context().requireDevice(device);
  absorbFinishedJob();
  const auto build = std::find_if(builds_.begin(), builds_.end(),
                                  [&](const Build& one) { return one.device.get() == &device; });
  return query(kBuildInfo, *build, kEveryone, name);
}

}  // namespace webcl::compute
