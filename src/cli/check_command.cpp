#include "cli/check_command.h"

#include "cli/exit_status.h"
#include "cli/terminal.h"
#include "host/check_kernel.h"

namespace webcl::cli {
namespace {

bool passes(const HostOptions& options, const std::string& path) try {
  const tools::KernelCheck check = tools::checkKernel(options, path);
  printError(check.log.empty() || check.log.ends_with('\n') ? check.log : check.log + "\n");
  print(check.description);
  return check.passed;
} catch (const std::runtime_error& error) {
  complain(error.what());
  return false;
}

}  // namespace

int checkKernels(const CommandLine& line) {
  int status = kSuccess;
  for (const std::string& path : line.kernelFiles) {
    if (!passes(line.host, path)) status = kFailure;
  }
  return status;
}

}  // namespace webcl::cli
