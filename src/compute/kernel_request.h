#pragma once

#include "compute/build_options.h"
#include "compute/front_end.h"
#include "compute/settings.h"

namespace webcl::compute {

// What a source is translated for.
struct KernelTarget {
  bool isCpu = false;
  // Takes a driver's name of an extension.
  std::function<bool(std::string_view)> hasExtension;
};

// Throws INVALID_VALUE for what cannot be a source at all.
void requireKernelText(const std::string& source, std::string_view name = "the source");

// `options` are the script's, with those of the settings.
message::Request requestFor(const std::string& source, const BuildOptions& options,
                            const KernelTarget& target, const Settings& settings);

ReadInclude includesThrough(std::shared_ptr<const base::FilePolicy> files);

}  // namespace webcl::compute
