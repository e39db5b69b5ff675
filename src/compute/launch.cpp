#include "compute/launch.h"

#include "compute/work_size.h"

namespace webcl::compute {
namespace {

void submitLaunch(const Submission& submit, DeviceKernel& kernel,
                  const std::vector<Argument>& arguments, const WorkSize& size) {
  kernel.apply(arguments);
  submit(submit.driver.clEnqueueNDRangeKernel, kernel.handle(), size.dimensions,
         size.offset == Triple{} ? nullptr : size.offset.data(), size.global.data(),
         size.local ? size.local->data() : nullptr);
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
  const WorkSize size =
      WorkSize::check(request, device.limits(), onDevice->requiredGroup(), queue.strict());
  const std::vector<Argument>& arguments = kernel.checkedArguments();
  // PoCL does not check this, and aborts.
  if (const uint64_t needed = kernel.localMemory(*onDevice); needed > device.limits().localMemory) {
    fail(CL_OUT_OF_RESOURCES, kernel.signature().name, " needs ", needed,
         " bytes of local memory, and the device has ", device.limits().localMemory);
  }
  if (queue.mayHold(after)) {
    const auto later = [=, handles = kernel.argumentHandles()](const Submission& submit) {
      submitLaunch(submit, *onDevice, arguments, size);
    };
    return queue.enqueue(makeCommand(type, later), after, event);
  }
  // The usual case, in which nothing need be copied or allocated.
  const auto now = [&](const Submission& submit) {
    submitLaunch(submit, *onDevice, arguments, size);
  };
  return queue.enqueue(makeCommand(type, std::cref(now)), after, event);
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
