#include "compute/device_timeline.h"

#include <algorithm>

namespace webcl::compute {

std::optional<DeviceTimes> DeviceTimes::of(const Driver& driver, cl_event event) {
  const auto ask = [&](cl_profiling_info name, cl_ulong& time) {
    return driver.clGetEventProfilingInfo.function(event, name, sizeof time, &time, nullptr) ==
           CL_SUCCESS;
  };
  DeviceTimes times{};
  const bool known = ask(CL_PROFILING_COMMAND_END, times.end) &&
                     ask(CL_PROFILING_COMMAND_START, times.start) &&
                     ask(CL_PROFILING_COMMAND_QUEUED, times.queued);
  return known && times.start <= times.end ? std::optional(times) : std::nullopt;
}

void DeviceTimeline::add(const Command& command, const DeviceTimes& times) {
  using Kind = base::Profile::Kind;
  using std::chrono::nanoseconds;
  if (command.type == CL_COMMAND_MARKER) return;
  // The driver stamps a command after we do, so the latest estimate is the nearest.
  origin_ = std::max(origin_, command.submittedAt - nanoseconds(times.queued));
  Lane& lane = laneFreeAt(times.start);
  lane.busyUntil = times.end;
  const bool isLaunch = !command.kernelName.empty();
  profile_.add(lane.track, isLaunch ? Kind::Kernel : Kind::Transfer,
               isLaunch ? command.kernelName : describeCommand(command.type),
               origin_ + nanoseconds(times.start), nanoseconds(times.end - times.start),
               command.hostBytes);
}

DeviceTimeline::Lane& DeviceTimeline::laneFreeAt(cl_ulong time) {
  for (Lane& lane : lanes_) {
    if (lane.busyUntil <= time) return lane;
  }
  return lanes_.emplace_back(Lane{profile_.addTrack("Queue on " + deviceName_), 0});
}

std::string_view describeCommand(cl_command_type type) {
  switch (type) {
    case CL_COMMAND_READ_BUFFER:
    case CL_COMMAND_READ_BUFFER_RECT:
      return "read buffer";
    case CL_COMMAND_WRITE_BUFFER:
    case CL_COMMAND_WRITE_BUFFER_RECT:
      return "write buffer";
    case CL_COMMAND_READ_IMAGE:
      return "read image";
    case CL_COMMAND_WRITE_IMAGE:
      return "write image";
    case CL_COMMAND_FILL_BUFFER:
      return "clear";
    case CL_COMMAND_COPY_BUFFER:
    case CL_COMMAND_COPY_BUFFER_RECT:
    case CL_COMMAND_COPY_IMAGE:
    case CL_COMMAND_COPY_IMAGE_TO_BUFFER:
    case CL_COMMAND_COPY_BUFFER_TO_IMAGE:
      return "copy on the device";
    default:
      return "other command";
  }
}

}  // namespace webcl::compute
