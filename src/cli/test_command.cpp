#include "cli/test_command.h"

#include <fcntl.h>
#include <sys/signalfd.h>

#include <csignal>
#include <filesystem>
#include <thread>

#include "base/text.h"
#include "cli/exit_status.h"
#include "cli/expectations.h"
#include "cli/junit.h"
#include "cli/run_command.h"
#include "cli/terminal.h"
#include "cli/test_discovery.h"
#include "cli/test_process.h"

namespace webcl::cli {
namespace {

using base::concat;

constexpr double kDefaultTimeLimitSeconds = 120;

base::Descriptor catchInterrupts() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return base::Descriptor(signalfd(-1, &signals, SFD_CLOEXEC));
}

// Opened before the tests run, so that a wrong path costs no time.
base::Descriptor openReport(const std::string& path) {
  if (path.empty()) return base::Descriptor();
  base::Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (!file) {
    throw UsageError(concat("cannot write ", path, ": ", std::generic_category().message(errno)));
  }
  return file;
}

class Runner {
 public:
  explicit Runner(const CommandLine& line) : line_(line), files_(findTestFiles(line.test)) {
    for (char** entry = environ; *entry != nullptr; ++entry) environment_.emplace_back(*entry);
    if (!line.test.expectationsFile.empty()) expectations_.emplace(line.test.expectationsFile);
  }

  int run() {
    const base::Descriptor interrupts = catchInterrupts();
    // One message, and not one failure for every file.
    if (!line_.host.device.empty()) requireChosenDevice(*std::make_unique<Host>(line_.host));
    const base::Descriptor report = openReport(line_.test.junitFile);
    const bool finished = runAll(interrupts);
    showProgress("");
    running_.clear();

    const std::string xml = report ? toJUnit(results_) : "";
    if (!base::writeAll(report.get(), std::as_bytes(std::span(xml)))) {
      throw std::system_error(errno, std::generic_category(),
                              "cannot write " + line_.test.junitFile);
    }
    summarize();
    if (!finished) return kInterrupt;
    if (expectations_) return surprises_.empty() ? kSuccess : kFailure;
    return countOf(results_, "FAIL") == 0 && countOf(results_, "PASS") > 0 ? kSuccess : kFailure;
  }

 private:
  // Returns false at Ctrl-C.
  bool runAll(const base::Descriptor& interrupts) {
    constexpr int kPollMilliseconds = 100;
    const size_t jobs =
        line_.test.jobs != 0 ? line_.test.jobs : std::max(std::thread::hardware_concurrency(), 1U);
    for (size_t started = 0; results_.size() < files_.size();) {
      for (; started < files_.size() && running_.size() < jobs; ++started) start(started);
      showProgress(concat("[", started - running_.size(), "/", files_.size(), "] running"));
      std::vector<pollfd> descriptors{{interrupts.get(), POLLIN, 0}};
      for (const auto& [index, process] : running_) process.addDescriptors(descriptors);
      poll(descriptors.data(), descriptors.size(), kPollMilliseconds);
      if (descriptors.front().revents != 0) return false;
      collect();
    }
    return true;
  }

  void start(size_t index) {
    const std::string& file = files_[index];
    const double limit = line_.timeLimitSeconds.value_or(kDefaultTimeLimitSeconds);
    std::vector<std::string> arguments{kTestFileCommand, std::filesystem::absolute(file)};
    arguments.insert(arguments.end(), line_.hostArguments.begin(), line_.hostArguments.end());
    if (!line_.timeLimitSeconds) arguments.insert(arguments.end(), {"--timeout", concat(limit)});
    if (!line_.host.strict && asksForStrict(file)) arguments.emplace_back("--strict");
    for (const std::filesystem::path path : line_.test.paths) {
      const std::filesystem::path whole = std::filesystem::absolute(path);
      arguments.insert(arguments.end(),
                       {"--allow-read", is_directory(whole) ? whole : whole.parent_path()});
    }
    arguments.emplace_back("--");
    arguments.insert(arguments.end(), line_.host.arguments.begin(), line_.host.arguments.end());
    running_.try_emplace(index, arguments, environment_, limit);
  }

  // Results are shown in the order of the files, however they finish.
  void collect() {
    for (auto entry = running_.begin(); entry != running_.end();) {
      auto& [index, process] = *entry;
      if (process.advance()) {
        waiting_.emplace(index, TestResult::judge(files_[index], process.run()));
        entry = running_.erase(entry);
      } else {
        ++entry;
      }
    }
    while (auto next = waiting_.extract(results_.size())) {
      show(results_.emplace_back(std::move(next.mapped())));
    }
  }

  void show(const TestResult& result) {
    showProgress("");
    print(result.line() + "\n");
    const std::optional<std::string> surprise =
        expectations_ ? expectations_->surprise(result) : std::nullopt;
    if (surprise) surprises_.push_back(*surprise);
    if (result.verdict != "FAIL" || (expectations_ && !surprise)) return;
    constexpr size_t kMaxLines = 30;
    std::vector<std::string> lines = base::split(result.details, '\n');
    if (lines.size() > kMaxLines) {
      lines[kMaxLines - 1] = concat("[", lines.size() - kMaxLines + 1, " more lines]");
      lines.resize(kMaxLines);
    }
    for (const std::string& text : lines) printError("    " + onOneLine(text) + "\n");
  }

  void summarize() const {
    size_t passed = 0;
    size_t failed = 0;
    for (const TestResult& result : results_) {
      passed += result.passedChecks;
      failed += result.failedChecks;
    }
    for (const std::string& surprise : surprises_) complain(onOneLine(surprise));
    if (expectations_ && surprises_.empty()) complain("every result is as expected");
    complain(concat(passed, " of ", passed + failed, " checks passed"));
    print(concat(countOf(results_, "PASS"), " passed, ", countOf(results_, "FAIL"), " failed, ",
                 countOf(results_, "SKIP"), " skipped\n"));
  }

  void showProgress(const std::string& text) const {
    if (onTerminal_) printError("\r\x1B[K" + text);
  }

  const CommandLine& line_;
  std::vector<std::string> files_;
  // As it was at the start: loading OpenCL, to check --device, can change it.
  std::vector<std::string> environment_;
  std::optional<Expectations> expectations_;
  bool onTerminal_ = isatty(STDERR_FILENO) != 0;
  std::map<size_t, TestProcess> running_;
  std::map<size_t, TestResult> waiting_;
  std::vector<TestResult> results_;
  std::vector<std::string> surprises_;
};

}  // namespace

int runTests(const CommandLine& line) {
  return Runner(line).run();
}

}  // namespace webcl::cli
