#pragma once

#include <optional>

#include "base/profile.h"
#include "compute/command.h"

namespace webcl::compute {

// When a command ran, in nanoseconds of its device's clock.
struct DeviceTimes {
  cl_ulong queued;
  cl_ulong start;
  cl_ulong end;

  // Empty unless the event has completed in a queue that keeps times.
  static std::optional<DeviceTimes> of(const Driver& driver, cl_event event);
};

// Puts the commands of one queue into a profile.
class DeviceTimeline {
 public:
  DeviceTimeline(base::Profile& profile, std::string deviceName)
      : profile_(profile), deviceName_(std::move(deviceName)) {}

  void add(const Command& command, DeviceTimes times);
  // Calls the command's `onHost`.
  bool runOnHost(const Command& command);

 private:
  using Clock = base::Profile::Clock;

  // Commands of an out-of-order queue overlap, which those in one row of a trace may not.
  struct Lane {
    uint32_t track;
    Clock::time_point busyUntil;
  };

  void add(const Command& command, Clock::time_point start, Clock::time_point end);
  Lane& laneFreeAt(Clock::time_point time);

  base::Profile& profile_;
  std::string deviceName_;
  std::vector<Lane> lanes_;
  // Our time at the zero of the device's clock.
  Clock::time_point origin_ = Clock::time_point::min();
};

}  // namespace webcl::compute
