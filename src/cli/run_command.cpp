#include "cli/run_command.h"

#include <array>
#include <filesystem>

#include "base/text.h"
#include "cli/exit_status.h"
#include "cli/profile_file.h"
#include "cli/screen.h"
#include "cli/terminal.h"

namespace webcl::cli {
namespace {

std::string readAllInput() {
  constexpr size_t kMaxSize = 256 << 20;
  std::string text;
  std::array<char, 1 << 16> buffer{};
  while (const size_t count = readInput(buffer)) {
    text.append(buffer.data(), count);
    if (text.size() > kMaxSize) throw UsageError("the script is over the limit of 256 MiB");
  }
  return text;
}

// There is no file name to tell a module by, so its syntax does.
Result runText(Host& host, std::string_view source, std::string_view name) {
  source = base::withoutByteOrderMark(source);
  return tools::needsModule(host, source) ? host.runModule(source, name)
                                          : host.runScript(source, name);
}

Result start(Host& host, const CommandLine& line) {
  if (line.code) return runText(host, *line.code, "[eval]");
  if (line.file == "-") return runText(host, readAllInput(), "[stdin]");
  return host.runFile(line.file);
}

// Follows the calls of one run, and works out its exit status.
class Run {
 public:
  explicit Run(Host& host) : host_(host) {}

  // Returns whether the run goes on.
  bool record(const Result& result) {
    failed_ = failed_ || result.error;
    if (result.outcome == Outcome::Exited && !exitCode_) exitCode_ = result.exitCode;
    return result || (result.outcome == Outcome::Failed && tools::isPage(host_));
  }

  int status() const { return exitCode_.value_or(failed_ ? kFailure : kSuccess); }

 private:
  Host& host_;
  bool failed_ = false;
  std::optional<int> exitCode_;
};

}  // namespace

void requireChosenDevice(Host& host) {
  try {
    tools::listDevices(host);
  } catch (const std::runtime_error& error) {
    throw UsageError(error.what());
  }
}

Host& startHost(const CommandLine& line, Watchdog& watchdog) {
  HostOptions options = line.host;
  connectToTerminal(options);
  options.readable.emplace_back(".");
  if (!line.file.empty() && line.file != "-") {
    options.readable.push_back(std::filesystem::absolute(line.file).parent_path());
    if (std::filesystem::is_regular_file(line.file)) {
      options.readable.push_back(std::filesystem::canonical(line.file).parent_path());
    }
  }
  static Host* const host = new Host(std::move(options));
  watchdog.watch(*host);
  // A page would catch the error of a wrong choice, and show it in its own way or not at all.
  if (!line.host.device.empty()) requireChosenDevice(*host);
  return *host;
}

int runProgram(Host& host, const CommandLine& line, Watchdog& watchdog) {
  const base::Profile* profile = line.profile.empty() ? nullptr : &tools::startProfile(host);
  Run run(host);
  Screen screen(host, line.picture, watchdog);
  const bool isTest = line.command == CommandLine::Command::TestFile;
  if ((isTest || run.record(screen.start())) && run.record(start(host, line)) &&
      run.record(tools::queueSteps(host, line.steps))) {
    run.record(host.runLoop());
  }
  run.record(tools::finishRun(host));
  int savingStatus = screen.finish();
  if (profile != nullptr) {
    const auto delay = watchdog.delayExit();
    if (!saveProfile(*profile, line.profile)) savingStatus = kFailure;
  }
  return run.status() != kSuccess ? run.status() : savingStatus;
}

}  // namespace webcl::cli
