#pragma once

#include <optional>
#include <string>

namespace webcl::compute {

// A folder of the user's cache, for this version alone. It has a fixed number of slots, so it stops
// growing. What is damaged, is another user's or cannot be written counts as missing. Any thread
// and any number of processes may use it at once.
class DiskCache {
 public:
  explicit DiskCache(const std::string& name);

  std::optional<std::string> load(const std::string& key) const;
  void store(const std::string& key, const std::string& value) const;

 private:
  std::string pathOf(const std::string& key) const;

  std::string folder_;  // empty if the user has no cache
};

}  // namespace webcl::compute
