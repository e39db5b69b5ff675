#pragma once

#include <deque>
#include <map>

#include "base/file_policy.h"
#include "compute/settings.h"

namespace webcl::host {

// Knows the texts that a script was made of or has read, and so where its kernels were written.
class SourceFinder {
 public:
  explicit SourceFinder(std::shared_ptr<const base::FilePolicy> files) : files_(std::move(files)) {}

  void noteRead(const std::string& path, size_t size);

  // `sources` maps the names of scripts and pages to their texts.
  std::optional<compute::SourceOrigin> find(
      std::string_view kernelSource, const std::map<std::string, std::string>& sources) const;

 private:
  std::shared_ptr<const base::FilePolicy> files_;
  std::deque<std::string> recentPaths_;  // newest first
};

}  // namespace webcl::host
