#include "compute/launch.h"

#include "compute/work_size.h"

namespace webcl::compute {
namespace {

Ref<Command> makeLaunch(cl_command_type type, const Queue& queue, const Kernel& kernel,
                        const WorkRequest& request, const WaitList& after) {
  queue.requireUsable(kernel);
  // The Khronos suite wants a bad wait list named before a bad size.
  if (after) requireWaitable(*after, &queue.context());
  const Device& device = queue.device();
  Ref<DeviceKernel> onDevice = kernel.on(device);
  if (!onDevice) {
    fail(CL_INVALID_PROGRAM_EXECUTABLE, "the kernel was not built for ", device.name());
  }
  const WorkSize size =
      WorkSize::check(request, device.limits(), onDevice->requiredGroup(), queue.strict());
  std::vector<Argument> arguments = kernel.captureArguments();
  // PoCL does not check this, and aborts.
  if (const uint64_t needed = kernel.localMemory(*onDevice); needed > device.limits().localMemory) {
    fail(CL_OUT_OF_RESOURCES, kernel.signature().name, " needs ", needed,
         " bytes of local memory, and the device has ", device.limits().localMemory);
  }
  return makeCommand(type, [onDevice = std::move(onDevice), arguments = std::move(arguments),
                            size](const Submission& submit) {
    onDevice->apply(arguments);
    submit(submit.driver.clEnqueueNDRangeKernel, onDevice->handle(), size.dimensions,
           size.offset == Triple{} ? nullptr : size.offset.data(), size.global.data(),
           size.local ? size.local->data() : nullptr);
  });
}

}  // namespace

Enqueued enqueueNDRangeKernel(Queue& queue, Kernel& kernel, Size dimensions,
                              const std::optional<Coordinates>& offset, const Coordinates& global,
                              const std::optional<Coordinates>& local, const WaitList& after,
                              Event* event) {
  return queue.enqueue(makeLaunch(CL_COMMAND_NDRANGE_KERNEL, queue, kernel,
                                  {dimensions, offset, global, local}, after),
                       after, event);
}

Enqueued enqueueTask(Queue& queue, Kernel& kernel, const WaitList& after, Event* event) {
  constexpr Coordinates kOne{{1}, 1};
  return queue.enqueue(
      makeLaunch(CL_COMMAND_TASK, queue, kernel, {1, std::nullopt, kOne, kOne}, after), after,
      event);
}

}  // namespace webcl::compute
