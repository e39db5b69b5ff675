#include "cli/run_command.h"

#include <array>
#include <filesystem>

#include "cli/exit_status.h"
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
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (source.starts_with(kByteOrderMark)) source.remove_prefix(kByteOrderMark.size());
  return tools::needsModule(host, source) ? host.runModule(source, name)
                                          : host.runScript(source, name);
}

Result start(Host& host, const CommandLine& line) {
  if (line.code) return runText(host, *line.code, "[eval]");
  if (line.file == "-") return runText(host, readAllInput(), "[stdin]");
  return host.runFile(line.file);
}

}  // namespace

Host& startHost(const CommandLine& line, Watchdog& watchdog) {
  HostOptions options = line.host;
  connectToTerminal(options);
  options.readable.emplace_back(".");
  if (!line.file.empty() && line.file != "-") {
    options.readable.push_back(std::filesystem::absolute(line.file).parent_path());
  }
  static Host* const host = new Host(std::move(options));
  watchdog.watch(*host);
  return *host;
}

bool Run::record(const Result& result) {
  failed_ = failed_ || result.error;
  if (result.outcome == Outcome::Exited && !exitCode_) exitCode_ = result.exitCode;
  return result || (result.outcome == Outcome::Failed && tools::isPage(host_));
}

int runProgram(const CommandLine& line, Watchdog& watchdog) {
  Host& host = startHost(line, watchdog);
  Run run(host);
  if (run.record(start(host, line)) && run.record(tools::queueSteps(host, line.steps))) {
    run.record(host.runLoop());
  }
  run.record(tools::closePage(host));
  return run.status();
}

}  // namespace webcl::cli
