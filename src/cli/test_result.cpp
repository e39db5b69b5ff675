#include "cli/test_result.h"

#include <sys/wait.h>

#include <algorithm>
#include <cstring>

#include "base/text.h"
#include "cli/exit_status.h"

namespace webcl::cli {
namespace {

using base::concat;

std::string shortened(std::string text) {
  size_t length = 200;
  if (text.size() <= length) return text;
  while (length > 0 && (static_cast<unsigned char>(text[length]) & 0xC0) == 0x80) --length;
  return text.substr(0, length) + "...";
}

const Check* firstWith(const TestRun& run, std::string_view status) {
  const auto found = std::find_if(run.checks.begin(), run.checks.end(),
                                  [&](const Check& check) { return check.status == status; });
  return found == run.checks.end() ? nullptr : &*found;
}

std::string describe(const Check& check) {
  return check.detail.empty() ? check.name : concat(check.name, ": ", check.detail);
}

// Empty if there is none.
std::string reasonToFail(const TestRun& run) {
  const int exitStatus = WIFEXITED(run.waitStatus) ? WEXITSTATUS(run.waitStatus) : 0;
  if (run.timedOut || exitStatus == kTimeLimit) return "timed out";
  if (WIFSIGNALED(run.waitStatus)) return concat("crashed: ", strsignal(WTERMSIG(run.waitStatus)));
  if (const Check* failure = firstWith(run, "fail")) return describe(*failure);
  if (exitStatus == kFailure) return "an uncaught error";
  if (exitStatus != kSuccess) return concat("exit status ", exitStatus);
  if (run.checks.empty()) return "asserted nothing";
  return firstWith(run, "done") != nullptr ? "" : "ended before it had finished";
}

}  // namespace

std::string onOneLine(std::string text) {
  std::replace_if(
      text.begin(), text.end(), [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, ' ');
  return text;
}

size_t countOf(const std::vector<TestResult>& results, std::string_view verdict) {
  return std::count_if(results.begin(), results.end(),
                       [&](const TestResult& result) { return result.verdict == verdict; });
}

TestResult TestResult::judge(const std::string& path, const TestRun& run) {
  TestResult result;
  result.path = path;
  result.seconds = run.seconds;
  for (const Check& check : run.checks) {
    result.passedChecks += check.status == "pass" ? 1 : 0;
    if (check.status != "fail") continue;
    ++result.failedChecks;
    result.details += describe(check) + "\n";
  }
  result.details += run.output;

  result.reason = reasonToFail(run);
  if (!result.reason.empty()) {
    result.verdict = "FAIL";
  } else if (result.passedChecks > 0) {
    result.verdict = "PASS";
  } else {
    const Check* skipped = firstWith(run, "skip");
    result.verdict = "SKIP";
    result.reason = skipped != nullptr ? skipped->detail : "asserted nothing";
  }
  result.reason = shortened(onOneLine(result.reason));
  return result;
}

std::string TestResult::score() const {
  return concat("(", passedChecks, "/", passedChecks + failedChecks, ")");
}

std::string TestResult::line() const {
  return concat(verdict, " ", onOneLine(path), " ", score(), reason.empty() ? "" : " # ", reason);
}

}  // namespace webcl::cli
