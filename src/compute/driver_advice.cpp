#include "compute/driver_advice.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>

namespace webcl::compute {
namespace {

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool hasPlatform(const Driver& driver, std::string_view namePart) {
  const std::vector<cl_platform_id> platforms = driver.platforms();
  return std::any_of(platforms.begin(), platforms.end(), [&](cl_platform_id platform) {
    return driver.clGetPlatformInfo.text(platform, CL_PLATFORM_NAME).find(namePart) !=
           std::string::npos;
  });
}

std::string findNvidiaLibrary() {
  const std::string folders = environment("LD_LIBRARY_PATH") +
                              ":/usr/lib/x86_64-linux-gnu:/usr/lib/aarch64-linux-gnu:/usr/lib64"
                              ":/usr/lib:/usr/local/nvidia/lib64:/usr/local/nvidia/lib";
  for (const std::string& folder : base::split(folders, ':')) {
    std::string path = folder + "/libnvidia-opencl.so.1";
    std::error_code ignored;
    if (std::filesystem::exists(path, ignored)) return path;
  }
  return {};
}

std::string explainWithoutNvidia(const Driver& driver) {
  constexpr std::string_view kInstall =
      "your GPU vendor's OpenCL driver, or PoCL for the CPU (Debian and Ubuntu: apt install "
      "pocl-opencl-icd)";
  if (!driver.loaded()) {
    return base::concat("no OpenCL driver was found: libOpenCL.so.1 is missing or older than 1.2. ",
                        "Install it (ocl-icd-libopencl1) and ", kInstall);
  }
  if (driver.platforms().empty()) {
    const std::string vendors = environment("OCL_ICD_VENDORS");
    return base::concat("no OpenCL driver was found",
                        vendors.empty() ? "" : " in OCL_ICD_VENDORS=" + vendors, ". Install ",
                        kInstall);
  }
  if (hasPlatform(driver, "Portable Computing Language")) {
    const std::string cache = environment("POCL_CACHE_DIR");
    return base::concat("PoCL is installed but has no device. The likely cause is that it cannot ",
                        "make its cache folder, ", cache.empty() ? "~/.cache/pocl" : cache,
                        "; set POCL_CACHE_DIR to a folder that can be written");
  }
  return base::concat("the OpenCL drivers here have no device of version 1.2 or later. Install ",
                      kInstall);
}

}  // namespace

std::string explainMissingDevices(const Driver& driver) {
  const std::string nvidia = explainUnregisteredNvidia(driver);
  return explainWithoutNvidia(driver) + (nvidia.empty() ? "" : ". Also, " + nvidia);
}

std::string explainUnregisteredNvidia(const Driver& driver) {
  const std::string library = driver.loaded() ? findNvidiaLibrary() : "";
  if (library.empty() || hasPlatform(driver, "NVIDIA")) return {};
  const std::string vendors = environment("OCL_ICD_VENDORS");
  return base::concat("NVIDIA's OpenCL driver is installed but not registered, or has no GPU. ",
                      "To register it, write the line ", library, " into ",
                      vendors.empty() ? "/etc/OpenCL/vendors" : vendors, "/nvidia.icd");
}

}  // namespace webcl::compute
