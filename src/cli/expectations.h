#pragma once

#include <map>
#include <optional>

#include "cli/test_result.h"

namespace webcl::cli {

// Known results. A line is "VERDICT PATH [(PASSED/TOTAL)] [# REASON]", where PATH is the end of a
// file's path. A file that is not listed is expected to pass.
class Expectations {
 public:
  // Throws UsageError.
  explicit Expectations(const std::string& path);

  // What is unexpected about the result, if anything.
  std::optional<std::string> surprise(const TestResult& result) const;

 private:
  struct Entry {
    std::string verdict = "PASS";
    std::string score;
  };

  const Entry* find(const std::string& path) const;

  std::map<std::string, Entry> entries_;
};

}  // namespace webcl::cli
