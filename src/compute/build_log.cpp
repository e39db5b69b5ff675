#include "compute/build_log.h"

#include "base/text.h"

namespace webcl::compute {
namespace {

std::string excerptOf(const message::Place& place) {
  constexpr size_t kContext = 100;
  const size_t column = place.column - 1;
  if (place.lineText.empty() || column > place.lineText.size()) return "";
  const size_t start = column > kContext ? column - kContext : 0;
  const std::string shown = place.lineText.substr(start, 2 * kContext);
  std::string indent;
  for (const char byte : shown.substr(0, column - start)) {
    const bool continuesCharacter = (byte & 0xC0) == 0x80;
    if (!continuesCharacter) indent += byte == '\t' ? '\t' : ' ';
  }
  return base::concat(shown, "\n", indent, "^\n");
}

}  // namespace

message::Place placeWithin(const std::optional<SourceOrigin>& origin, message::Place place) {
  if (!origin || !place.file.empty() || place.line == 0) return place;
  place.file = origin->file;
  if (place.line == 1) place.column += origin->column - 1;
  place.line += origin->line - 1;
  return place;
}

std::string formatDiagnostics(const std::vector<message::Diagnostic>& diagnostics,
                              const std::optional<SourceOrigin>& origin) {
  std::string log;
  for (const auto& [severity, own, text] : diagnostics) {
    const message::Place place = placeWithin(origin, own);
    if (place.line > 0) {
      log += base::concat(place.file.empty() ? "<source>" : place.file, ":", place.line, ":",
                          place.column, ": ");
    }
    log += base::concat(severity, ": ", text, "\n", excerptOf(own));
  }
  return log;
}

}  // namespace webcl::compute
