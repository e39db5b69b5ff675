#pragma once

#include <cstdlib>
#include <stdexcept>

#include "host/tools.h"

namespace webcl::bench {

// A host that has run one of our scripts, on the device that WEBCL_DEVICE names or the best.
class Scripted {
 public:
  explicit Scripted(const std::string& file, std::vector<std::string> arguments = {},
                    HostOptions options = {})
      : host_(optionsWith(std::move(arguments), std::move(options))) {
    require(host_.runFile(file));
  }

  // Returns the last thing that the code printed.
  std::string run(const std::string& code) {
    require(host_.runScript(code));
    return printed_;
  }
  void runModule(const std::string& code) { require(host_.runModule(code)); }

  tools::DeviceSummary device() {
    for (const tools::DeviceSummary& device : tools::listDevices(host_)) {
      if (device.isDefault) return device;
    }
    throw std::logic_error("no device is the default");
  }

 private:
  HostOptions optionsWith(std::vector<std::string> arguments, HostOptions options) {
    if (const char* device = std::getenv("WEBCL_DEVICE")) options.device = device;
    options.arguments = std::move(arguments);
    options.onOutput = [this](Stream, std::string_view text) { printed_ = text; };
    return options;
  }

  static void require(const Result& result) {
    if (!result)
      throw std::runtime_error(result.error ? result.error->format() : "the run stopped");
  }

  std::string printed_;
  Host host_;
};

}  // namespace webcl::bench
