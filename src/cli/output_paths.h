#pragma once

// The names that --screenshot, --record and --profile take.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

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
void checkOutputPath(const std::string& path, std::string_view ending);
void checkRecordingPath(const std::string& path);

}  // namespace webcl::cli
