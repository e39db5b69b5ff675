#pragma once

#include "cli/test_result.h"

namespace webcl::cli {

// A JUnit report with one test case for each file.
std::string toJUnit(const std::vector<TestResult>& results);

}  // namespace webcl::cli
