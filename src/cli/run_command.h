#pragma once

#include "cli/command_line.h"
#include "cli/watchdog.h"

namespace webcl::cli {

// A host on the terminal, with the command line's default grants. It is never destroyed: the
// process ends without waiting for a kernel or a build.
Host& startHost(const CommandLine& line, Watchdog& watchdog);

// Follows the calls of one run, and works out its exit status.
class Run {
 public:
  explicit Run(Host& host) : host_(host) {}

  // Returns whether the run goes on.
  bool record(const Result& result);
  int status() const { return exitCode_.value_or(failed_ ? 1 : 0); }

 private:
  Host& host_;
  bool failed_ = false;
  std::optional<int> exitCode_;
};

int runProgram(const CommandLine& line, Watchdog& watchdog);

}  // namespace webcl::cli
