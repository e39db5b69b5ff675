#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>

#include "bench.h"

namespace webcl::bench {

std::string outputOf(const std::string& command) {
  setenv("BUILT", std::filesystem::read_symlink("/proc/self/exe").parent_path().c_str(), 1);
  // NOLINTNEXTLINE(bugprone-command-processor): users' text goes by way of the environment
  std::FILE* pipe = popen(command.c_str(), "r");
  if (pipe == nullptr) throw std::runtime_error("cannot run " + command);
  std::string output;
  for (int next = 0; (next = std::fgetc(pipe)) != EOF;) output += static_cast<char>(next);
  if (pclose(pipe) != 0) throw std::runtime_error(command + " failed");
  return output;
}

}  // namespace webcl::bench
