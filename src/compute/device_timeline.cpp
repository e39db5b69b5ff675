#include "compute/device_timeline.h"

#include <algorithm>

namespace webcl::compute {
namespace {

using Kind = base::Profile::Kind;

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
    case CL_COMMAND_NDRANGE_KERNEL:
      return "linear algebra";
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

}  // namespace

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

void DeviceTimeline::add(const Command& command, DeviceTimes times) {
  using std::chrono::nanoseconds;
  if (command.type == CL_COMMAND_MARKER) return;
  // The driver stamps a command after we do, so the latest estimate is the nearest.
  origin_ = std::max(origin_, command.submittedAt - nanoseconds(times.queued));
  Clock::time_point start = origin_ + nanoseconds(times.start);
  // A library's launches are its own, and the event is that of a marker behind them.
  if (command.type == CL_COMMAND_NDRANGE_KERNEL && command.kernelName.empty()) {
    start = std::min(start, std::max(command.submittedAt, laneFreeAt(start).busyUntil));
  }
  add(command, start, origin_ + nanoseconds(times.end));
}

bool DeviceTimeline::runOnHost(const Command& command) {
  const base::Profile::Span waiting(&profile_, Kind::Wait, "wait");
  const Clock::time_point start = Clock::now();
  const bool done = command.onHost();
  if (done) add(command, start, Clock::now());
  return done;
}

void DeviceTimeline::add(const Command& command, Clock::time_point start, Clock::time_point end) {
  Lane& lane = laneFreeAt(start);
  lane.busyUntil = end;
  const bool isLaunch =
      command.type == CL_COMMAND_NDRANGE_KERNEL || command.type == CL_COMMAND_TASK;
  profile_.add(lane.track, isLaunch ? Kind::Kernel : Kind::Transfer,
               command.kernelName.empty() ? describeCommand(command.type) : command.kernelName,
               start, end - start, command.hostBytes);
}

DeviceTimeline::Lane& DeviceTimeline::laneFreeAt(Clock::time_point time) {
  for (Lane& lane : lanes_) {
    if (lane.busyUntil <= time) return lane;
  }
  return lanes_.emplace_back(Lane{profile_.addTrack("Queue on " + deviceName_), {}});
}

}  // namespace webcl::compute
