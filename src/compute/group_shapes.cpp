#include "compute/group_shapes.h"

#include <algorithm>

namespace webcl::compute {
namespace {

// No kernel that was measured gains from larger groups, on a CPU or on a GPU.
constexpr size_t kFullGroup = 256;
constexpr size_t kSmallestGroup = 32;

// Begins with rows of at most `width`, stacks them, and widens them if there is room left.
Triple fit(const Triple& global, const DeviceLimits& limits, size_t width, size_t volume) {
  Triple group{1, 1, 1};
  const auto grow = [&](size_t axis, size_t most) {
    const size_t room = volume / (volumeOf(group) / group[axis]);
    group[axis] = std::max<size_t>(1, std::min({most, room, limits.largestGroupSides[axis]}));
    while (global[axis] % group[axis] != 0) --group[axis];
  };
  grow(0, width);
  for (const size_t axis : {1, 2, 0}) grow(axis, volume);
  return group;
}

// GPUs count the groups of the second and third axes in 16 bits.
bool hasTooManyGroups(const Triple& global, const Triple& group) {
  return volumeOf(global) / volumeOf(group) > WorkSize::kMaxGroups ||
         std::max(global[1] / group[1], global[2] / group[2]) > UINT16_MAX;
}

}  // namespace

std::vector<Triple> promisingGroups(const WorkSize& size, const DeviceLimits& limits, bool onCpu,
                                    size_t largestGroup) {
  std::vector<Triple> groups;
  const auto offer = [&](size_t width, size_t volume) {
    const Triple group =
        fit(size.global, limits, width, std::min({volume, largestGroup, limits.largestGroup}));
    if (volumeOf(group) < kSmallestGroup || hasTooManyGroups(size.global, group)) return;
    if (group != size.local && std::count(groups.begin(), groups.end(), group) == 0) {
      groups.push_back(group);
    }
  };
  constexpr size_t kGroupsPerUnit = 4;
  const size_t busyVolume =
      volumeOf(size.global) / (kGroupsPerUnit * std::max<size_t>(limits.computeUnits, 1));
  // A wide shape for kernels that run along rows, and a tall one for those that run down columns.
  if (onCpu) {
    offer(kFullGroup, std::min(kFullGroup, busyVolume));
    offer(1, std::min(kFullGroup, busyVolume));
  } else {
    offer(kFullGroup / 4, kFullGroup);
    offer(8, kFullGroup);
    if (busyVolume < kFullGroup) offer(kSmallestGroup, 2 * kSmallestGroup);
  }
  return groups;
}

Triple widestGroup(const WorkSize& size, const DeviceLimits& limits, size_t largestGroup) {
  return fit(size.global, limits, largestGroup, largestGroup);
}

}  // namespace webcl::compute
