#pragma once

// The names that --screenshot and --record take.

#include <cstdint>
#include <optional>
#include <string>

namespace webcl::cli {

// A path whose last part has %d, or %04d for leading zeros. Any other % stands for itself.
class NumberedPath {
 public:
  static std::optional<NumberedPath> parse(const std::string& path);

  std::string at(uint64_t number) const;

 private:
  std::string before_;
  size_t digits_ = 0;
  std::string after_;
};

// These throw UsageError, and change no file.
void checkScreenshotPath(const std::string& path);
void checkRecordingPath(const std::string& path);

}  // namespace webcl::cli
