#include "compute/kernel_request.h"

#include <filesystem>

#include "base/text.h"

namespace webcl::compute {
namespace {

// Those whose types and functions the front end can guard.
constexpr std::string_view kLanguageExtensions[] = {
    "cl_khr_fp64",
    "cl_khr_fp16",
    "cl_khr_byte_addressable_store",
    "cl_khr_global_int32_base_atomics",
    "cl_khr_global_int32_extended_atomics",
    "cl_khr_local_int32_base_atomics",
    "cl_khr_local_int32_extended_atomics",
    "cl_khr_int64_base_atomics",
    "cl_khr_int64_extended_atomics",
    "cl_khr_3d_image_writes",
};

// Each -I folder, and then ".", from the program's folder and from the working one.
std::vector<std::string> includeFoldersFor(std::vector<std::string> folders,
                                           const Settings& settings) {
  std::error_code ignored;
  std::vector<std::filesystem::path> starts{std::filesystem::current_path(ignored)};
  if (settings.programFolder) starts.insert(starts.begin(), settings.programFolder());
  folders.emplace_back(".");
  std::vector<std::string> found;
  for (const std::string& folder : folders) {
    for (const auto& start : starts) found.push_back((start / folder).lexically_normal());
  }
  return found;
}

}  // namespace

void requireKernelText(const std::string& source, std::string_view name) {
  if (source.empty()) fail(CL_INVALID_VALUE, name, " is empty");
  if (source.size() > message::kLargestSource) {
    fail(CL_INVALID_VALUE, name, " has ", source.size(), " bytes; the limit is 16 MiB");
  }
  if (const size_t nul = source.find('\0'); nul != std::string::npos) {
    fail(CL_INVALID_VALUE, name, " has a NUL character at byte ", nul,
         "; was it read in the wrong encoding?");
  }
}

message::Request requestFor(const std::string& source, const BuildOptions& options,
                            const KernelTarget& target, const Settings& settings) {
  message::Request request;
  request.source = source;
  request.directives = options.directives;
  request.flags = options.flags;
  request.strict = settings.strict;
  request.forCpu = target.isCpu;
  request.stoppable = settings.stoppableKernels && target.isCpu;
  request.guarded = !settings.trusted || request.stoppable;
  request.reportBounds = settings.reportBounds && request.guarded;
  for (const std::string_view name : kLanguageExtensions) {
    if (target.hasExtension(name)) request.extensions.emplace_back(name);
  }
  // Without doubles, 1.0 would earn a warning.
  if (!target.hasExtension("cl_khr_fp64"))
    request.flags.emplace_back("-cl-single-precision-constant");
  // The folders are part of the cache's key, so a source that needs none gets none.
  if (!settings.strict && source.find("include") != source.npos) {
    request.includeFolders = includeFoldersFor(options.includeFolders, settings);
  }
  return request;
}

ReadInclude includesThrough(std::shared_ptr<const base::FilePolicy> files) {
  return [files = std::move(files)](const std::string& path) -> std::optional<std::string> {
    if (!files) return {};
    try {
      // With one byte more than the limit, so that the front end can refuse it.
      const base::ByteView view = files->read(path, {0, message::kLargestSource + 1});
      return std::string(reinterpret_cast<const char*>(view.data), view.size);
    } catch (const base::FileError&) {
      return {};
    }
  };
}

}  // namespace webcl::compute
