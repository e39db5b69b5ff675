#include "host/compute_settings.h"

#include "mpi/launcher.h"

namespace webcl::host {
namespace {

void deliver(const HostOptions& options, const compute::BoundsReport& report) {
  if (options.onBoundsReport) {
    options.onBoundsReport({.message = report.format(),
                            .kernel = report.kernel,
                            .file = report.file,
                            .line = report.line,
                            .column = report.column,
                            .workItem = report.workItem,
                            .object = report.object,
                            .index = report.index,
                            .length = report.length,
                            .writes = report.writes});
  } else if (options.onOutput) {
    options.onOutput(Stream::Error, "webcl-host: " + report.format() + "\n");
  }
}

}  // namespace

compute::Settings computeSettings(const HostOptions& options) {
  compute::Settings settings;
  settings.device = options.device;
  settings.turn = options.allowMpi ? mpi::localRank() : 0;
  settings.visibleDevices = options.visibleDevices;
  settings.listDeviceTwice = options.listDeviceTwice;
  settings.strict = options.strict;
  settings.trusted = options.trusted;
  settings.reportBounds = options.reportBounds || options.onBoundsReport;
  settings.stoppableKernels = options.stoppableKernels;
  settings.noTune = options.noTune;
  settings.buildOptions = options.buildOptions;
  settings.deviceMemoryLimit = options.limits.deviceBytes;
  settings.onBoundsReport = [&options](const auto& report) { deliver(options, report); };
  return settings;
}

}  // namespace webcl::host
