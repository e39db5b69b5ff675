#include "cli/expectations.h"

#include <filesystem>

#include "cli/text_file.h"

namespace webcl::cli {
namespace {

// Cuts "(3/4)" from the end of the text, if it is there.
std::string takeScore(std::string& text) {
  const size_t open = text.rfind('(');
  if (open == std::string::npos || open == 0 || !text.ends_with(')') ||
      text.find_first_not_of("0123456789/", open + 1) != text.size() - 1) {
    return {};
  }
  std::string score = text.substr(open);
  text = base::trim(text.substr(0, open));
  return score;
}

}  // namespace

Expectations::Expectations(const std::string& path) {
  size_t number = 0;
  for (const std::string& line : readLines(path)) {
    ++number;
    if (line.empty() || line.starts_with('#')) continue;
    const auto refuse = [&](std::string_view reason) {
      throw UsageError(base::concat(path, ":", number, ": ", reason));
    };
    const size_t verdictEnd = std::min(line.find_first_of(" \t"), line.size());
    const size_t reasonStart = std::min((line + " ").find(" # "), line.find("\t#"));
    std::string file = base::trim(line.substr(verdictEnd, reasonStart - verdictEnd));
    const Entry entry{line.substr(0, verdictEnd), takeScore(file)};
    if (file.empty() ||
        (entry.verdict != "PASS" && entry.verdict != "FAIL" && entry.verdict != "SKIP")) {
      refuse(
          "a line must be PASS, FAIL or SKIP, a path, and perhaps (PASSED/TOTAL) and # a reason");
    }
    if (!entries_.emplace(std::filesystem::path(file).lexically_normal(), entry).second) {
      refuse(file + " is listed twice");
    }
  }
}

// The longest end of the path that is listed.
const Expectations::Entry* Expectations::find(const std::string& path) const {
  if (const auto asGiven = entries_.find(path); asGiven != entries_.end()) return &asGiven->second;
  std::string end = std::filesystem::absolute(path).lexically_normal();
  for (;; end.erase(0, end.find('/') + 1)) {
    if (const auto found = entries_.find(end); found != entries_.end()) return &found->second;
    if (end.find('/') == std::string::npos) return nullptr;
  }
}

std::optional<std::string> Expectations::surprise(const TestResult& result) const {
  const Entry* listed = find(result.path);
  const Entry expected = listed != nullptr ? *listed : Entry();
  if (expected.verdict == result.verdict &&
      (expected.score.empty() || expected.score == result.score())) {
    return std::nullopt;
  }
  return base::concat(result.path, ": expected ",
                      base::trim(expected.verdict + " " + expected.score), ", got ", result.verdict,
                      " ", result.score());
}

}  // namespace webcl::cli
