#pragma once

#include "base/diagnostics.h"
#include "glue/realm.h"

namespace webcl::host {

// The WebCL errors that a script caught and the files that it could not read, which are often why a
// page shows nothing.
class QuietFailures {
 public:
  // Sees what native code throws from now on. Call before any other translator is added.
  void watch(glue::Realm& realm);

  // Drops those that are part of a text which the user gets anyway, or need not get.
  void forget(const std::string& text);

  void report(base::Diagnostics& diagnostics);

 private:
  struct Failure {
    std::string cause;
    std::string remark;
    uint64_t count;
  };

  void add(const std::exception& error, const glue::Call& call);

  std::vector<Failure> failures_;
  bool overflowed_ = false;
};

}  // namespace webcl::host
