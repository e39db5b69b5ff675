#pragma once

// Our plug-ins and helper programs. They lie beside our library, or in its folder webcl-host.

#include <string>

// Defines a plug-in's one exported function, which returns its implementation of an interface.
#define WEBCL_PLUGIN(Interface, Implementation)                                \
  extern "C" __attribute__((visibility("default"))) Interface* webclPlugin() { \
    static auto* const instance = new Implementation();                        \
    return instance;                                                           \
  }

namespace webcl::base {

// Where the file is, or else where an installation should have it.
std::string companionPath(const std::string& fileName);

// Opens libwebcl-NAME.so for good. Throws std::runtime_error, which names what is missing.
void* openPlugin(const std::string& name);

// All hosts of the process share the result, from any thread.
template <class Interface>
Interface& loadPlugin(const std::string& name) {
  return *static_cast<Interface*>(openPlugin(name));
}

}  // namespace webcl::base
