#include <algorithm>

#include "base/text.h"
#include "webcl/host.h"

namespace webcl {
namespace {

using base::startsCharacter;

// Where the character with this index starts in UTF-8 text.
size_t offsetOf(std::string_view text, size_t index) {
  size_t offset = 0;
  for (; offset < text.size(); ++offset) {
    if (startsCharacter(text[offset]) && index-- == 0) break;
  }
  return offset;
}

// The line with a caret beneath it. A minified line is cut down to the part around the caret.
std::string underline(std::string_view line, int column) {
  constexpr size_t kReach = 100;
  const size_t index = std::max(column, 1) - 1;
  const size_t start = offsetOf(line, index - std::min(index, kReach));
  const size_t end = offsetOf(line, index + kReach);
  std::string margin;
  for (const char byte : line.substr(start, offsetOf(line, index) - start)) {
    if (startsCharacter(byte)) margin += byte == '\t' ? '\t' : ' ';
  }
  return base::concat(line.substr(start, end - start), "\n", margin, "^\n");
}

}  // namespace

std::string Result::format() const {
  if (error && outcome == Outcome::Failed) return error->format();
  switch (outcome) {
    case Outcome::Succeeded:
      return "the call succeeded\n";
    case Outcome::Exited:
      return base::concat("the script called exit(", exitCode, ")\n");
    case Outcome::Terminated:
      return "the call was terminated\n";
    case Outcome::TimedOut:
      return "the call was stopped at the time limit\n";
    case Outcome::OutOfMemory:
      return "the JavaScript heap is out of memory\n";
    case Outcome::Failed:
      break;
  }
  return "the call failed\n";
}

std::string ScriptError::format() const {
  std::string text;
  if (!file.empty()) text += base::concat(file, ":", line, ":", column, "\n");
  if (!sourceLine.empty()) text += underline(sourceLine, column);
  text += message + "\n";
  if (!stack.empty()) text += stack + "\n";
  return text;
}

}  // namespace webcl
