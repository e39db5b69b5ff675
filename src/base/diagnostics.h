#pragma once

#include <functional>
#include <set>
#include <string>

namespace webcl::base {

// Remarks for the person who runs a script. Each is made once, however often its cause recurs.
class Diagnostics {
 public:
  using Sink = std::function<void(const std::string&)>;

  explicit Diagnostics(Sink sink) : sink_(std::move(sink)) {}

  void note(const std::string& text) {
    if (sink_ && made_.insert(text).second) sink_(text);
  }

 private:
  Sink sink_;
  std::set<std::string> made_;
};

}  // namespace webcl::base
