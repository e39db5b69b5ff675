#include "compute/launch.h"

#include <algorithm>

#include "compute/group_shapes.h"
#include "compute/grouping.h"
#include "compute/saved_launch.h"
#include "compute/tuning.h"

namespace webcl::compute {
namespace {

// With these a CPU's compiler may round differently in the loop over a group than outside it.
bool roundsFreely(const DeviceKernel& kernel) {
  return std::ranges::any_of(kernel.request().flags, [](const std::string& flag) {
    return flag == "-cl-fast-relaxed-math" || flag == "-cl-unsafe-math-optimizations";
  });
}

Ref<Grouping> findGrouping(const Kernel& kernel, const DeviceKernel& onDevice) {
  constexpr size_t kMostKernels = 1024;
  const Device& device = onDevice.device();
  if (device.isCpu() && roundsFreely(onDevice)) return std::make_shared<Grouping>("", device, 1);
  auto& groupings = kernel.runtime().tuning().groupings;
  if (groupings.size() == kMostKernels) groupings.clear();
  const std::string key = base::concat(device.name(), "\n", onDevice.identity());
  Ref<Grouping>& grouping = groupings[key];
  if (!grouping) grouping = std::make_shared<Grouping>(key, device, onDevice.largestGroup());
  return grouping;
}

// Returns the timing that the launch must take, if any.
Ref<Timing> chooseGroup(Queue& queue, const Kernel& kernel, DeviceKernel& onDevice, WorkSize& size,
                        bool mayHold) {
  const Device& device = onDevice.device();
  // PoCL would choose a group whose private memory overflows its stack.
  if (!size.local && device.isCpu() && onDevice.largestGroup() < device.limits().largestGroup) {
    size.local = widestGroup(size, device.limits(), onDevice.largestGroup());
  }
  if (onDevice.observesGroup() || queue.runtime().settings().noTune) return nullptr;
  Ref<Grouping>& grouping = onDevice.grouping();
  if (!grouping) grouping = findGrouping(kernel, onDevice);
  return grouping->regroup(size, queue, mayHold);
}

Enqueued launch(cl_command_type type, Queue& queue, const Kernel& kernel,
                const WorkRequest& request, const WaitList& after, Event* event) {
  queue.requireUsable(kernel);
  // The Khronos suite wants a bad wait list named before a bad size.
  if (after) requireWaitable(*after, &queue.context());
  const Device& device = queue.device();
  const Ref<DeviceKernel>& onDevice = kernel.on(device);
  if (!onDevice) {
    fail(CL_INVALID_PROGRAM_EXECUTABLE, "the kernel was not built for ", device.name());
  }
  WorkSize size =
      WorkSize::check(request, device.limits(), onDevice->requiredGroup(), queue.strict());
  const std::vector<Argument>& arguments = kernel.checkedArguments();
  kernel.requireRoom(*onDevice, size);
  const bool mayHold = queue.mayHold(after);
  const Ref<Timing> timing = chooseGroup(queue, kernel, *onDevice, size, mayHold);
  const Ref<KernelVariant> variant = onDevice->prepare(arguments, size);

  if (device.isCpu()) queue.runtime().tuning().copier.endRun();
  const auto command = std::make_shared<Command>(type);
  // In the usual case nothing need be allocated.
  const auto now = [&](const Submission& submit) { variant->launch(submit, arguments, size); };
  const auto save = [&](SavedLaunch& saved) {
    saved.variant = variant;
    saved.size = size;
    kernel.saveArguments(saved);
  };
  command->submit = std::cref(now);
  // A driver that refuses a large group must do so while the script can catch the error.
  const bool groupFits = !size.local || volumeOf(*size.local) <= onDevice->largestGroup();
  if (mayHold) {
    SavedLaunch saved;
    save(saved);
    command->submit = [held = std::move(saved)](const Submission& later) { held.submit(later); };
  } else if (groupFits && queue.scheduler().wantsToFeed()) {
    command->saveForFeeder = std::cref(save);
  }
  command->timing = timing;
  if (timing) timing->command = command;
  if (queue.runtime().settings().profile->started()) command->kernelName = kernel.signature().name;
  Enqueued result = queue.enqueue(command, after, event);
  variant->afterLaunch(queue);
  return result;
}

}  // namespace

Enqueued enqueueNDRangeKernel(Queue& queue, Kernel& kernel, Size dimensions,
                              const std::optional<Coordinates>& offset, const Coordinates& global,
                              const std::optional<Coordinates>& local, const WaitList& after,
                              Event* event) {
  return launch(CL_COMMAND_NDRANGE_KERNEL, queue, kernel, {dimensions, offset, global, local},
                after, event);
}

Enqueued enqueueTask(Queue& queue, Kernel& kernel, const WaitList& after, Event* event) {
  constexpr Coordinates kOne{{1}, 1};
  return launch(CL_COMMAND_TASK, queue, kernel, {1, std::nullopt, kOne, kOne}, after, event);
}

}  // namespace webcl::compute
