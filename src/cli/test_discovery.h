#pragma once

#include "cli/command_line.h"

namespace webcl::cli {

// The files that the paths and filters name, each once, in a stable order. Throws UsageError.
std::vector<std::string> findTestFiles(const TestOptions& options);

// Whether the file's first line says "webcl-host: --strict".
bool asksForStrict(const std::string& path);

}  // namespace webcl::cli
