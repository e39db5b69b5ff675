#include <unistd.h>

#include <cstdio>

#include "cli/exit_status.h"
#include "cli/run_command.h"
#include "cli/terminal.h"

namespace webcl::cli {
namespace {

int execute(const CommandLine& line) {
  if (line.command == CommandLine::Command::Print) {
    print(line.text);
    return kSuccess;
  }
  Watchdog& watchdog = Watchdog::start(line.timeLimitSeconds);
  const int status = runProgram(line, watchdog);
  return watchdog.status() != 0 ? watchdog.status() : status;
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
  const int status = webcl::cli::main({arguments + 1, arguments + count});
  // A driver's threads may still be running, and its static destructors would crash them.
  std::fflush(nullptr);
  _exit(status);
}
