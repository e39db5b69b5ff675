#include <unistd.h>

#include <cstdio>

#include "cli/check_command.h"
#include "cli/crash_notice.h"
#include "cli/devices_command.h"
#include "cli/exit_status.h"
#include "cli/run_command.h"
#include "cli/terminal.h"
#include "cli/test_command.h"
#include "cli/test_process.h"
#include "host/mpi_exit.h"

namespace webcl::cli {
namespace {

using Command = CommandLine::Command;

int executeInHost(const CommandLine& line) {
  explainKernelCrashes(line.host.trusted);
  Watchdog& watchdog = Watchdog::start(line.timeLimitSeconds);
  Host& host = startHost(line, watchdog);
  if (line.command == Command::TestFile) sendChecksToRunner(host);
  const int status = line.command == Command::Devices ? printDevices(host, line.json)
                                                      : runProgram(host, line, watchdog);
  return watchdog.status() != 0 ? watchdog.status() : status;
}

int execute(const CommandLine& line) {
  if (line.command == Command::Test) return runTests(line);
  if (line.command == Command::Check) {
    const Watchdog& watchdog = Watchdog::start(line.timeLimitSeconds);
    const int status = checkKernels(line);
    return watchdog.status() != 0 ? watchdog.status() : status;
  }
  if (line.command != Command::Print) return executeInHost(line);
  print(line.text);
  return kSuccess;
}

int main(std::vector<std::string> arguments) try {
  return execute(parseCommandLine(std::move(arguments)));
} catch (const UsageError& error) {
  complain(error.what());
  printError("Try `webcl-host --help`.\n");
  return kWrongUsage;
} catch (const std::exception& error) {
  complain(error.what());
  return kFailure;
}

}  // namespace
}  // namespace webcl::cli

int main(int count, char** arguments) {
  const int status =
      webcl::tools::leaveMpiJob(webcl::cli::main({arguments + 1, arguments + count}));
  // A driver's threads may still be running, and its static destructors would crash them.
  std::fflush(nullptr);
  _exit(status);
}
