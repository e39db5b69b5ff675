#include "cli/junit.h"

#include <climits>
#include <clocale>
#include <cwchar>

#include "base/text.h"

namespace webcl::cli {
namespace {

using base::concat;

bool isAllowedInXml(wchar_t character) {
  return character == '\n' || character == '\t' ||
         (character >= ' ' && character != 0xFFFE && character != 0xFFFF && character <= 0x10FFFF);
}

// A test can print any bytes, and XML can hold neither bad UTF-8 nor most control characters.
std::string escaped(std::string_view text) {
  constexpr wchar_t kReplacement = 0xFFFD;
  static locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  locale_t former = uselocale(utf8);
  std::string xml;
  while (!text.empty()) {
    std::mbstate_t state{};
    wchar_t character = 0;
    size_t length = std::mbrtowc(&character, text.data(), text.size(), &state);
    if (length == 0 || length > MB_LEN_MAX || !isAllowedInXml(character)) {
      character = kReplacement;
      length = 1;
    }
    const bool plain = character < 0x80 && std::wcschr(L"<>&\"", character) == nullptr;
    xml += plain ? std::string(1, text.front()) : concat("&#", static_cast<int>(character), ";");
    text.remove_prefix(length);
  }
  uselocale(former);
  return xml;
}

std::string testCase(const TestResult& result) {
  std::string xml = concat("    <testcase classname=\"webcl-host\" name=\"", escaped(result.path),
                           "\" assertions=\"", result.passedChecks + result.failedChecks,
                           "\" time=\"", result.seconds, "\">");
  if (result.verdict == "FAIL") {
    xml += concat("<failure message=\"", escaped(result.reason), "\">", escaped(result.details),
                  "</failure>");
  } else if (result.verdict == "SKIP") {
    xml += concat("<skipped message=\"", escaped(result.reason), "\"/>");
  }
  return xml + "</testcase>\n";
}

}  // namespace

std::string toJUnit(const std::vector<TestResult>& results) {
  const std::string counts =
      concat("tests=\"", results.size(), "\" failures=\"", countOf(results, "FAIL"),
             "\" errors=\"0\" skipped=\"", countOf(results, "SKIP"), "\"");
  std::string xml = concat("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites ", counts,
                           ">\n  <testsuite name=\"webcl-host\" ", counts, ">\n");
  for (const TestResult& result : results) xml += testCase(result);
  return xml + "  </testsuite>\n</testsuites>\n";
}

}  // namespace webcl::cli
