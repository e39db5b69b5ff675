#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace webcl::cli {

struct Check {
  std::string status;  // "pass", "fail", "skip" or "done"
  std::string name;
  std::string detail;
};

// What one test file's process left behind.
struct TestRun {
  std::vector<Check> checks;
  std::string output;
  int waitStatus = 0;
  bool timedOut = false;
  double seconds = 0;
};

struct TestResult {
  std::string path;
  std::string verdict;  // "PASS", "FAIL" or "SKIP"
  std::string reason;   // one line; empty for a pass
  size_t passedChecks = 0;
  size_t failedChecks = 0;
  // The failed checks and the process's output.
  std::string details;
  double seconds = 0;

  static TestResult judge(const std::string& path, const TestRun& run);

  // Such as "(11/12)".
  std::string score() const;
  // The file's line in the report, which is also its line in an expectations file.
  std::string line() const;
};

size_t countOf(const std::vector<TestResult>& results, std::string_view verdict);

// A test's own words must not be able to start a line of the report, or move the cursor.
std::string onOneLine(std::string text);

}  // namespace webcl::cli
