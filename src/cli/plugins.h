#pragma once

#include "host/tools.h"

namespace webcl::cli {

// Throws std::runtime_error, which names what is missing.
template <class Interface>
Interface& loadPlugin(const std::string& name) {
  return *static_cast<Interface*>(tools::openPlugin(name));
}

}  // namespace webcl::cli
