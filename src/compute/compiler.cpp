#include "compute/compiler.h"

#include <algorithm>
#include <charconv>

#include "compute/driver_signatures.h"
#include "compute/platform.h"

namespace webcl::compute {
namespace {

constexpr std::string_view kSourceName = "<source>";
constexpr std::string_view kHiddenSuffix = "_needs_";

bool mentions(const std::string& text, std::string_view word) {
  return text.find(word) != std::string::npos;
}

// Gives the types of an extension that is off a name whose error says how to turn it on.
std::string hideExtension(std::string_view extension, std::string_view macro,
                          base::Element element) {
  std::string lines = base::concat("#undef ", macro, "\n");
  for (const NumberType& type : allNumberTypes()) {
    // Even without its extension, `half` is a format that vload_half and vstore_half point to.
    if (type.element != element || type == NumberType{base::Element::Float16, 1}) continue;
    lines +=
        base::concat("#define ", type.name(), " ", type.name(), kHiddenSuffix, extension, "\n");
  }
  return lines;
}

std::string prologueFor(const Device& device, const BuildOptions& options, bool strict) {
  std::string lines = options.directives;
  if (strict && !device.isEnabled(kDoubleExtension)) {
    lines += hideExtension(kDoubleExtension, "cl_khr_fp64", base::Element::Float64);
  }
  if (strict && !device.isEnabled(kHalfExtension)) {
    lines += hideExtension(kHalfExtension, "cl_khr_fp16", base::Element::Float16);
  }
  return base::concat(lines, "#line 1 \"", kSourceName, "\"\n");
}

// NVIDIA's log pays no heed to #line, and counts our prologue too.
std::string withUsersLines(std::string_view log, const std::string& prologue) {
  constexpr std::string_view kPlace = "<kernel>:";
  const auto ownLines = std::count(prologue.begin(), prologue.end(), '\n');
  std::string mended;
  for (size_t found = log.find(kPlace); found != log.npos; found = log.find(kPlace)) {
    mended += log.substr(0, found);
    log.remove_prefix(found + kPlace.size());
    long line = 0;
    const char* end = std::from_chars(log.data(), log.data() + log.size(), line).ptr;
    if (line <= ownLines) {
      mended += kPlace;
      continue;
    }
    mended += base::concat(kSourceName, ":", line - ownLines);
    log.remove_prefix(end - log.data());
  }
  return mended.append(log);
}

std::string optionsFor(const Device& device, const BuildOptions& options) {
  std::vector<std::string> words = options.flags;
  if (device.hasDriverExtension("cl_nv_compiler_options")) {
    words.insert(words.end(), options.nvidiaFlags.begin(), options.nvidiaFlags.end());
  }
  const std::string& hostOptions = device.platform().settings().buildOptions;
  if (!hostOptions.empty()) words.push_back(hostOptions);
  return base::join(words, " ");
}

}  // namespace

Compilation::Compilation(const Device& device, Handle<cl_context> context,
                         Ref<const std::string> source, const BuildOptions& options)
    : driver_(&device.platform().driver()),
      device_(device.id()),
      context_(std::move(context)),
      strict_(device.platform().settings().strict),
      halfEnabled_(device.isEnabled(kHalfExtension)),
      prologue_(prologueFor(device, options, strict_)),
      source_(std::move(source)),
      options_(optionsFor(device, options)) {}

Executable Compilation::run() const noexcept {
  try {
    Executable executable = buildAndDescribe("");
    if (!executable.program && mentions(executable.log, "ptxas")) executable = buildForNvidia();
    if (strict_ && !executable.program) blameExtensions(executable);
    if (strict_) vet(executable);
    return executable;
  } catch (const Error& error) {
    return {error.code(), error.what(), {}, {}};
  } catch (const std::exception& error) {
    return {CL_OUT_OF_HOST_MEMORY, error.what(), {}, {}};
  }
}

Executable Compilation::buildAndDescribe(const std::string& definitions) const {
  const std::string options = base::concat(options_, " ", kDescribeArgumentsOption);
  const std::string prologue = definitions + prologue_;
  Executable executable = build(prologue, "", options);
  if (executable.program) {
    executable.kernels = readSignatures(
        *driver_, executable.program.get(), device_,
        [&](const std::string& appendix) { return build(prologue, appendix, options).program; });
  }
  return executable;
}

// Asked to describe a kernel with no parameters, NVIDIA's compiler writes code that its assembler
// rejects. So the program is built undescribed, and described from a copy in which each such kernel
// has a parameter.
Executable Compilation::buildForNvidia() const {
  Executable executable = build(prologue_, "", options_);
  if (!executable.program) return executable;
  const std::vector<std::string> bare =
      kernelsWithoutParameters(*driver_, executable.program.get());
  std::string definitions;
  for (const std::string& name : bare) {
    definitions += base::concat("#define ", name, "(...) ", name, "(int webcl_unused)\n");
  }
  Executable described = buildAndDescribe(definitions);
  if (!described.program) return described;
  executable.kernels = std::move(described.kernels);
  for (Signature& kernel : executable.kernels) {
    if (std::count(bare.begin(), bare.end(), kernel.name) > 0) kernel.parameters.clear();
  }
  return executable;
}

Executable Compilation::build(const std::string& prologue, const std::string& appendix,
                              const std::string& options) const {
  const std::string text =
      base::concat(prologue, base::withoutByteOrderMark(*source_), "\n", appendix);
  const char* characters = text.c_str();
  const size_t length = text.size();

  Executable executable;
  Handle<cl_program> program =
      driver_->create(driver_->clCreateProgramWithSource, context_.get(), 1, &characters, &length);
  executable.error = driver_->clBuildProgram.function(program.get(), 1, &device_, options.c_str(),
                                                      nullptr, nullptr);
  // PoCL aborts when asked for the log of a build that it never began.
  executable.log =
      executable.error == CL_SUCCESS || executable.error == CL_BUILD_PROGRAM_FAILURE
          ? driver_->clGetProgramBuildInfo.text(program.get(), device_, CL_PROGRAM_BUILD_LOG)
          : base::concat("the driver refused to build with the options \"", options_, "\"");
  executable.log = withUsersLines(executable.log, prologue);
  if (executable.error == CL_SUCCESS) executable.program = std::move(program);
  return executable;
}

// The Khronos suite wants WEBCL_EXTENSION_NOT_ENABLED for both extensions, but for doubles it also
// wants BUILD_PROGRAM_FAILURE, and in a page of the core.
void Compilation::blameExtensions(Executable& failure) const {
  if (mentions(failure.log, base::concat(kHiddenSuffix, kDoubleExtension))) {
    failure.log += "\nnote: doubles need webcl.enableExtension(\"KHR_fp64\") before the build";
  } else if (!halfEnabled_ && mentions(*source_, "cl_khr_fp16") && mentions(failure.log, "half")) {
    failure.error = kExtensionNotEnabled;
    failure.log += "\nnote: halves need webcl.enableExtension(\"KHR_fp16\") before the build";
  }
}

// The rules of WebCL C that a signature shows.
void Compilation::vet(Executable& executable) const {
  using Kind = Parameter::Kind;
  constexpr size_t kLongestName = 255;
  std::string errors;
  for (const Signature& kernel : executable.kernels) {
    if (kernel.name.size() > kLongestName) {
      errors +=
          base::concat("error: a kernel's name is longer than ", kLongestName, " characters\n");
    }
    for (const Parameter& parameter : kernel.parameters) {
      const bool isHalf = parameter.number.element == base::Element::Float16 && !halfEnabled_;
      if (isHalf || parameter.kind == Kind::Structure || parameter.kind == Kind::Image3D ||
          parameter.kind == Kind::Unsupported) {
        errors += base::concat("error: WebCL 1.0 does not allow the parameter `",
                               parameter.declaration(), "` of the kernel ", kernel.name,
                               isHalf ? " without enableExtension(\"KHR_fp16\")\n" : "\n");
      }
    }
  }
  if (!errors.empty()) executable = {CL_BUILD_PROGRAM_FAILURE, executable.log + errors, {}, {}};
}

}  // namespace webcl::compute
