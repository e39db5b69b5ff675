#include "host/check_kernel.h"

#include <filesystem>

#include "compute/source_check.h"
#include "host/compute_settings.h"

namespace webcl::tools {

KernelCheck checkKernel(const HostOptions& options, const std::string& path) {
  std::string folder = std::filesystem::absolute(path).parent_path();
  const auto files = std::make_shared<base::FilePolicy>();
  for (const std::string& grant : options.readable) files->allowReading(grant);
  for (const std::string& grant : {path, folder, std::string(".")}) files->allowReading(grant);
  compute::Settings settings = host::computeSettings(options);
  settings.files = files;
  settings.programFolder = [folder] { return folder; };
  const base::ByteView bytes = files->read(path);
  const auto [passed, log, description] = compute::checkSource(
      std::string(reinterpret_cast<const char*>(bytes.data), bytes.size), path, settings);
  return {passed, log, description};
}

}  // namespace webcl::tools
