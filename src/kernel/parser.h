#pragma once

#include <functional>
#include <memory>

#include "kernel/tree.h"

namespace webcl::kernel {

// Asks the host for a file.
using FetchFile = std::function<std::optional<std::string>(const std::string& path)>;

// Clang, set up for one source. It sees no file but those that the host gives it.
class Parser {
 public:
  // Diagnostics, the files asked for and a missing extension go into `translation`.
  Parser(const message::Request& request, const FetchFile& fetch,
         message::Translation& translation);
  ~Parser();

  // False after errors. Throws Refusal.
  bool parseInto(Program& program);

  message::Place placeOf(Location location) const;
  // The source as it was written, with its included files in place.
  std::string flattenedSource() const;

 private:
  class Compiler;
  std::unique_ptr<Compiler> compiler_;
};

}  // namespace webcl::kernel
