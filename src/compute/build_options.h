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

  // Throws INVALID_BUILD_OPTIONS.
  static BuildOptions parse(std::string_view text, bool strict);
};

}  // namespace webcl::compute
