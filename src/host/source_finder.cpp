#include "host/source_finder.h"

#include <algorithm>
#include <cstring>

#include "base/text.h"

namespace webcl::host {
namespace {

constexpr size_t kRecentFiles = 16;
constexpr size_t kLargestSourceFile = 4 << 20;

// HTML's parser and template literals turn CRLF into LF.
std::string normalized(std::string_view text) {
  std::string result(base::withoutByteOrderMark(text));
  std::erase(result, '\r');
  return result;
}

std::optional<compute::SourceOrigin> findIn(const std::string& name, std::string_view contents,
                                            const std::string& wanted) {
  const std::string text = normalized(contents);
  // Unlike std::string::find, this takes linear time on any input.
  const void* found = memmem(text.data(), text.size(), wanted.data(), wanted.size());
  if (found == nullptr) return std::nullopt;
  compute::SourceOrigin origin{name};
  for (const char byte : std::string_view(text.data(), static_cast<const char*>(found))) {
    if (byte == '\n') {
      ++origin.line;
      origin.column = 1;
    } else if (base::startsCharacter(byte)) {
      ++origin.column;
    }
  }
  return origin;
}

}  // namespace

void SourceFinder::noteRead(const std::string& path, size_t size) {
  if (size > kLargestSourceFile) return;
  std::erase(recentPaths_, path);
  recentPaths_.push_front(path);
  if (recentPaths_.size() > kRecentFiles) recentPaths_.pop_back();
}

std::optional<compute::SourceOrigin> SourceFinder::find(
    std::string_view kernelSource, const std::map<std::string, std::string>& sources) const {
  const std::string wanted = normalized(kernelSource);
  if (wanted.empty()) return std::nullopt;
  for (const auto& [name, text] : sources) {
    if (auto origin = findIn(name, text, wanted)) return origin;
  }
  for (const std::string& path : recentPaths_) {
    try {
      const base::ByteView bytes = files_->read(path, {0, kLargestSourceFile});
      const std::string_view text(reinterpret_cast<const char*>(bytes.data), bytes.size);
      if (auto origin = findIn(path, text, wanted)) return origin;
    } catch (const base::FileError&) {
      // It has gone since the script read it.
    }
  }
  return std::nullopt;
}

}  // namespace webcl::host
