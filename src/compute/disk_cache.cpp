#include "compute/disk_cache.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <cstdlib>
#include <filesystem>

#include "base/descriptor.h"
#include "base/text.h"

namespace webcl::compute {
namespace {

constexpr size_t kSlots = 4096;
constexpr size_t kLargestEntry = 2 << 20;

std::string usersCache() {
  const char* chosen = secure_getenv("XDG_CACHE_HOME");
  if (chosen != nullptr && chosen[0] == '/') return chosen;
  const char* home = secure_getenv("HOME");
  return home != nullptr && home[0] == '/' ? base::concat(home, "/.cache") : "";
}

// An entry is this line, the key and the value.
std::string headerOf(const std::string& key, const std::string& value) {
  return base::concat(key.size(), " ", std::hash<std::string>()(value), "\n");
}

}  // namespace

DiskCache::DiskCache(const std::string& name) : folder_(usersCache()) {
  if (!folder_.empty()) folder_ += base::concat("/webcl-host/" WEBCL_VERSION "/", name);
}

std::string DiskCache::pathOf(const std::string& key) const {
  return base::concat(folder_, "/", std::hash<std::string>()(key) % kSlots);
}

std::optional<std::string> DiskCache::load(const std::string& key) const {
  if (folder_.empty()) return {};
  const base::Descriptor file(
      open(pathOf(key).c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK));
  struct stat status {};
  // The driver runs what is in here, so nobody else may have written it.
  if (!file || fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode) ||
      status.st_uid != geteuid() || (status.st_mode & (S_IWGRP | S_IWOTH)) != 0 ||
      static_cast<size_t>(status.st_size) > 2 * kLargestEntry) {
    return {};
  }
  std::string entry(status.st_size, '\0');
  if (read(file.get(), entry.data(), entry.size()) != status.st_size) return {};
  const size_t start = entry.find('\n') + 1;
  if (entry.compare(start, key.size(), key) != 0) return {};
  std::string value = entry.substr(start + key.size());
  if (entry.compare(0, start, headerOf(key, value)) != 0) return {};
  return value;
}

void DiskCache::store(const std::string& key, const std::string& value) const {
  if (folder_.empty() || key.size() + value.size() > kLargestEntry) return;
  std::error_code ignored;
  std::filesystem::create_directories(folder_, ignored);
  std::string draft = folder_ + "/draft-XXXXXX";
  const base::Descriptor file(mkostemp(draft.data(), O_CLOEXEC));
  if (!file) return;
  const std::string entry = base::concat(headerOf(key, value), key, value);
  if (!base::writeAll(file.get(), std::as_bytes(std::span(entry))) ||
      rename(draft.c_str(), pathOf(key).c_str()) != 0) {
    unlink(draft.c_str());
  }
}

}  // namespace webcl::compute
