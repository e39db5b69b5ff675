#include "cli/test_discovery.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "cli/text_file.h"

namespace webcl::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* kListName = "00_test_list.txt";

std::string extensionOf(const fs::path& path) {
  return base::lowerCase(path.extension());
}

bool isRunnable(const fs::path& path) {
  static const std::set<std::string> kExtensions{".js", ".mjs", ".html", ".htm"};
  return kExtensions.contains(extensionOf(path));
}

// What tests use, and is no test itself.
bool isSupport(const fs::path& path) {
  const std::string name = path.filename();
  return name.starts_with('.') || name.starts_with('_') || name == "support" ||
         name == "resources" || name == "node_modules";
}

// A line of a Khronos list may begin with options such as "--min-version 1.0.2" or "--slow".
std::string entryOf(std::string line) {
  while (line.starts_with("--")) {
    const int words =
        line.starts_with("--min-version") || line.starts_with("--max-version") ? 2 : 1;
    for (int word = 0; word < words; ++word) {
      line.erase(0, line.find_first_not_of(" \t", line.find_first_of(" \t")));
    }
  }
  std::replace(line.begin(), line.end(), '\\', '/');
  const bool isComment = line.starts_with('#') || line.starts_with(';') || line.starts_with("//");
  return isComment ? "" : line;
}

class Finder {
 public:
  void add(const fs::path& path, const std::string& namedBy) {
    std::error_code error;
    const fs::path real = fs::canonical(path, error);
    if (error) {
      throw UsageError(base::concat("cannot read ", path.string(), namedBy, ": ", error.message()));
    }
    if (!seen_.insert(real).second) return;
    if (fs::is_directory(real)) return addFolder(path);
    if (extensionOf(path) == ".txt") return addList(path);
    files_.push_back(path.lexically_normal());
  }

  std::vector<std::string> takeFiles() { return std::move(files_); }

 private:
  void addFolder(const fs::path& folder) {
    if (fs::exists(folder / kListName)) return add(folder / kListName, "");
    for (const fs::path& entry :
         std::set<fs::path>(fs::directory_iterator(folder), fs::directory_iterator())) {
      if (!isSupport(entry) && (isRunnable(entry) || fs::is_directory(entry))) add(entry, "");
    }
  }

  void addList(const fs::path& list) {
    for (const std::string& line : readLines(list)) {
      const std::string entry = entryOf(line);
      if (!entry.empty()) add(list.parent_path() / entry, ", which " + list.string() + " lists");
    }
  }

  std::set<fs::path> seen_;
  std::vector<std::string> files_;
};

}  // namespace

std::vector<std::string> findTestFiles(const TestOptions& options) {
  Finder finder;
  for (const std::string& path : options.paths) finder.add(path, "");
  std::vector<std::string> files = finder.takeFiles();
  if (files.empty())
    throw UsageError("there is no test file in " + base::join(options.paths, ", "));
  if (options.filters.empty()) return files;
  std::erase_if(files, [&](const std::string& file) {
    return std::none_of(options.filters.begin(), options.filters.end(),
                        [&](const std::string& text) { return file.find(text) != file.npos; });
  });
  if (files.empty()) {
    throw UsageError("no test file's path holds " + base::join(options.filters, " or "));
  }
  return files;
}

bool asksForStrict(const std::string& path) {
  std::ifstream file(path);
  std::string line;
  std::getline(file, line);
  std::erase(line, '\0');  // the words are ASCII, whether the file is UTF-8 or UTF-16
  return line.find("webcl-host: --strict") != std::string::npos;
}

}  // namespace webcl::cli
