#include "compute/launch.h"

#include "compute/work_size.h"

namespace webcl::compute {
namespace {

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
  const WorkSize size =
      WorkSize::check(request, device.limits(), onDevice->requiredGroup(), queue.strict());
  const std::vector<Argument>& arguments = kernel.checkedArguments();
  kernel.requireRoom(*onDevice, size);
  const Ref<KernelVariant> variant = onDevice->prepare(arguments, size);
  // In the usual case nothing need be copied or allocated.
  const auto now = [&](const Submission& submit) { variant->launch(submit, arguments, size); };
  Submit submit = std::cref(now);
  if (queue.mayHold(after)) {
    submit = [=, handles = kernel.argumentHandles()](const Submission& later) {
      variant->launch(later, arguments, size);
    };
  }
  Enqueued result = queue.enqueue(makeCommand(type, std::move(submit)), after, event);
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
