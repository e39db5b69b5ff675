#include "cli/output_paths.h"

#include <unistd.h>

#include <filesystem>

#include "base/text.h"
#include "cli/exit_status.h"

namespace webcl::cli {
namespace {

namespace fs = std::filesystem;

void checkWritable(const fs::path& path) {
  const auto refuse = [&](const std::string& cause) {
    throw UsageError(base::concat("cannot write ", path.string(), ": ", cause));
  };
  std::error_code error;
  const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
  if (!is_directory(folder, error)) refuse("there is no folder " + folder.string());
  const fs::file_status file = status(path, error);
  if (!status_known(file)) refuse(error.message());
  if (exists(file) && !is_regular_file(file)) refuse("it is not a regular file");
  if (access((exists(file) ? path : folder).c_str(), W_OK) != 0) {
    refuse(std::generic_category().message(errno));
  }
}

}  // namespace

std::optional<NumberedPath> NumberedPath::parse(const std::string& path) {
  constexpr size_t kLongestCount = 2;
  constexpr size_t kNone = std::string::npos;
  const size_t name = path.size() - fs::path(path).filename().string().size();
  for (size_t start = path.find('%', name); start != kNone; start = path.find('%', start + 1)) {
    const size_t end = path.find_first_not_of("0123456789", start + 1);
    if (end == kNone || path[end] != 'd' || end - start - 1 > kLongestCount) continue;
    NumberedPath numbered;
    numbered.before_ = path.substr(0, start);
    numbered.digits_ = std::stoul(base::concat("0", path.substr(start + 1, end - start - 1)));
    numbered.after_ = path.substr(end + 1);
    return numbered;
  }
  return std::nullopt;
}

std::string NumberedPath::at(uint64_t number) const {
  const std::string digits = std::to_string(number);
  const std::string zeros(digits_ > digits.size() ? digits_ - digits.size() : 0, '0');
  return base::concat(before_, zeros, digits, after_);
}

void checkOutputPath(const std::string& path, std::string_view ending) {
  if (!base::lowerCase(path).ends_with(ending)) {
    throw UsageError(base::concat("needs a name that ends in ", ending, ", not \"", path, "\""));
  }
  checkWritable(path);
}

void checkRecordingPath(const std::string& path) {
  const std::optional<NumberedPath> numbered = NumberedPath::parse(path);
  if (!base::lowerCase(path).ends_with(numbered ? ".png" : ".gif")) {
    throw UsageError(
        base::concat("needs a name such as film.gif or frame%04d.png, not \"", path, "\""));
  }
  checkWritable(numbered ? numbered->at(1) : path);
}

}  // namespace webcl::cli
