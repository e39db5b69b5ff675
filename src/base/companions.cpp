#include "base/companions.h"

#include <dlfcn.h>

#include <filesystem>
#include <stdexcept>

#include "base/text.h"

namespace webcl::base {
namespace {

std::filesystem::path findOwnFolder() noexcept {
  Dl_info own{};
  dladdr(reinterpret_cast<void*>(&findOwnFolder), &own);
  std::error_code ignored;
  return std::filesystem::canonical(own.dli_fname, ignored).parent_path();
}

// Found as the library loads: its path may be relative, and the working folder can change.
const std::filesystem::path kOwnFolder = findOwnFolder();

}  // namespace

std::string companionPath(const std::string& fileName) {
  std::error_code ignored;
  return exists(kOwnFolder / fileName, ignored) ? kOwnFolder / fileName
                                                : kOwnFolder / "webcl-host" / fileName;
}

void* openPlugin(const std::string& name) {
  const std::string path = companionPath(concat("libwebcl-", name, ".so"));
  void* library = dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
  void* entry = library != nullptr ? dlsym(library, "webclPlugin") : nullptr;
  if (entry == nullptr) {
    throw std::runtime_error(concat("cannot load the ", name, " plug-in: ", dlerror()));
  }
  return reinterpret_cast<void* (*)()>(entry)();
}

}  // namespace webcl::base
