#pragma once

#include <span>

#include "glue/bind.h"

namespace webcl::web {

struct Streams {
  std::function<void(std::string_view)> output;
  std::function<void(std::string_view)> error;
  std::function<size_t(std::span<char>)> input;
};

// Adds writeOutput and writeError, which take text or bytes, and readInput.
void defineStreams(glue::Namespace native, const Streams& streams);

}  // namespace webcl::web
