#pragma once

#include <fstream>
#include <string>
#include <vector>

#include "base/text.h"
#include "cli/exit_status.h"

namespace webcl::cli {

// The lines of a UTF-8 file, with no byte order mark and no white space around them.
inline std::vector<std::string> readLines(const std::string& path) {
  std::ifstream file(path);
  std::vector<std::string> lines;
  for (std::string line; std::getline(file, line);) {
    if (line.find('\0') != std::string::npos) throw UsageError(path + " must be saved as UTF-8");
    lines.push_back(base::trim(base::withoutByteOrderMark(line)));
  }
  if (!file.eof()) throw UsageError("cannot read " + path);
  return lines;
}

}  // namespace webcl::cli
