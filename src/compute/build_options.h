#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace webcl::compute {

// A script's build options, checked. No text of the script's reaches the driver's own parser,
// which can abort on what it does not expect.
struct BuildOptions {
  // -D and -U, as preprocessor lines.
  std::string directives;
  std::vector<std::string> flags;
  // Other drivers refuse these.
  std::vector<std::string> nvidiaFlags;
  std::vector<std::string> includeFolders;
  // What we do not know of the host's own options.
  std::vector<std::string> uncheckedFlags;

  // Both throw INVALID_BUILD_OPTIONS.
  static BuildOptions parse(std::string_view text, bool strict);
  void addHostsOwn(std::string_view text);
};

}  // namespace webcl::compute
