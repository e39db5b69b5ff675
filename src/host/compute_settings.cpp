#include "host/compute_settings.h"

namespace webcl::host {

compute::Settings computeSettings(const HostOptions& options, const base::FilePolicy&,
                                  base::Diagnostics& diagnostics) {
  return {.device = options.device,
          .listDeviceTwice = options.listDeviceTwice,
          .strict = options.strict,
          .trusted = options.trusted,
          .reportBounds = options.reportBounds,
          .noTune = options.noTune,
          .buildOptions = options.buildOptions,
          .onNote = [&diagnostics](const std::string& text) { diagnostics.note(text); }};
}

}  // namespace webcl::host
