#pragma once

#include <string>

#include "base/profile.h"

namespace webcl::cli {

// Writes a trace that Perfetto reads, and prints the five largest costs on standard error. False,
// after a message, if the file cannot be written.
bool saveProfile(const base::Profile& profile, const std::string& path);

}  // namespace webcl::cli
