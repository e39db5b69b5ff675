#include "compute/queue.h"

#include <algorithm>

#include "compute/tuning.h"

namespace webcl::compute {
namespace {

constexpr InfoRow<Queue> kQueueInfo[] = {
    {CL_QUEUE_CONTEXT, contextOf},
    {CL_QUEUE_DEVICE,
     [](auto& queue, cl_uint) -> InfoValue { return queue.device().shared_from_this(); }},
    {CL_QUEUE_PROPERTIES, [](auto& queue, cl_uint) { return number(queue.properties()); }},
    {CL_QUEUE_REFERENCE_COUNT, scriptsReferenceCount, kHistorical},
};

Ref<Device> chooseDevice(const Context& context, const Device* wanted, cl_uint properties) {
  context.requireLive();
  context.runtime().requireOutsideCallback("create a command queue");
  if (wanted != nullptr) context.requireDevice(*wanted);
  if ((properties & ~kQueueProperties) != 0) {
    fail(CL_INVALID_VALUE, base::hex(properties), " is not a combination of ",
         "QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE and QUEUE_PROFILING_ENABLE");
  }
  for (const Ref<Device>& device : context.devices()) {
    const bool capable = (properties & ~device->limits().queueProperties) == 0;
    if (capable && (wanted == nullptr || wanted == device.get())) return device;
  }
  fail(CL_INVALID_QUEUE_PROPERTIES, "the device does not support the properties ",
       base::hex(properties), "; see DEVICE_QUEUE_PROPERTIES");
}

void requireSuccess(cl_int outcome) {
  if (outcome == CL_COMPLETE) return;
  if (outcome == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST) {
    fail(outcome, "an event that the command waited for has failed; after enqueueWaitForEvents, ",
         "that fails every command until the next finish()");
  }
  fail(outcome, "a command of the queue failed on the device with status ", outcome,
       "; a kernel that reads or writes out of bounds can cause this");
}

}  // namespace

Ref<Command> makeCommand(cl_command_type type, Submit submit) {
  auto command = std::make_shared<Command>(type);
  command->submit = std::move(submit);
  return command;
}

Ref<Command> makeEmptyCommand(cl_command_type type) {
  return makeCommand(
      type, [](const Submission& submit) { submit(submit.driver.clEnqueueMarkerWithWaitList); });
}

Queue::Queue(Context& context, Device* device, cl_uint properties)
    : ContextMember({CL_INVALID_COMMAND_QUEUE, "command queue"}, context),
      device_(chooseDevice(context, device, properties)),
      properties_(properties),
      scheduler_(runtime().createScheduler(context.handle().get(), *device_, properties)) {
  scheduler_->serveScript(runtime().tuning().feeder, context.samplers());
}

Queue::Queue(Context& context, Ref<Device> device, cl_command_queue_properties properties,
             Ref<Scheduler> scheduler)
    : ContextMember({CL_INVALID_COMMAND_QUEUE, "command queue"}, context),
      device_(std::move(device)),
      properties_(properties),
      scheduler_(std::move(scheduler)) {
  scheduler_->serveScript(runtime().tuning().feeder, context.samplers());
}

void Queue::dispose() {
  if (scheduler_) runtime().abandon(std::exchange(scheduler_, nullptr));
}

InfoValue Queue::info(Api api, cl_uint name) const {
  requireLive();
  return query(kQueueInfo, *this, audience(api), name);
}

void Queue::requireUsable(const ContextMember& object) const {
  // The Khronos suite wants a released argument named before a released queue.
  object.requireLive();
  requireLive();
  requireSameContext(object);
}

bool Queue::mayHold(const WaitList& after) const {
  const auto isHeld = [](const Ref<Event>& event) { return event->command()->held(); };
  return scheduler_->hasHeldCommands() ||
         (after && std::any_of(after->begin(), after->end(), isHeld));
}

Enqueued Queue::enqueue(const Ref<Command>& command, const WaitList& after, Event* event,
                        bool blocking) {
  static const EventList kNoEvents;
  requireLive();
  const EventList& events = after ? *after : kNoEvents;
  command->prerequisites = commandsOf(events, &context());
  if (blocking) {
    runtime().requireOutsideCallback("make a blocking transfer");
    requireNoFailure(command->prerequisites);
    requireCanBlockOn(command->prerequisites, strict());
    if (scheduler_->wouldHold(*command)) {
      fail(CL_INVALID_OPERATION, "an earlier command of the queue waits for a user event that is ",
           "not set, so a blocking transfer would never end");
    }
  }
  if (event != nullptr) event->requireEmpty();

  Enqueued result;
  if (context().api() == Api::Prototype) {
    result = event != nullptr ? base::refTo(*event) : std::make_shared<Event>();
    event = result->get();
  }
  if (event != nullptr) command->interest = Command::Interest::Possible;
  if (blocking) command->interest = Command::Interest::Certain;
  command->weight += runtime().takeFreedBytes();
  schedule(command, events);
  if (event != nullptr) event->fill(*this, command);
  if (blocking) {
    runtime().completions().wait(*command);
    requireSuccess(scheduler_->takeRefusal());
    requireSuccess(command->outcome);
  }
  return result;
}

void Queue::schedule(const Ref<Command>& command, const EventList& after) {
  scheduler_->enqueue(command);
  if (!command->held()) return;
  for (const Ref<Event>& event : after) event->noteWaiter();
}

Enqueued Queue::enqueueMarker(Event* event) {
  requireLive();
  if (event == nullptr && context().api() != Api::Prototype) {
    fail(CL_INVALID_EVENT, "a marker needs an event to fill; pass a new WebCLEvent()");
  }
  return enqueue(makeFence(Command::Order::Marker), std::nullopt, event);
}

void Queue::enqueueBarrier() {
  requireLive();
  schedule(makeFence(Command::Order::Barrier), {});
}

void Queue::enqueueWaitForEvents(const EventList& events) {
  requireLive();
  if (events.empty()) fail(CL_INVALID_VALUE, "the list of events is empty");
  const Ref<Command> barrier = makeFence(Command::Order::WaitBarrier);
  barrier->prerequisites = commandsOf(events, &context());
  schedule(barrier, events);
}

void Queue::flush() {
  requireLive();
  if (!scheduler_->canDeferFlush()) return scheduler_->flush();
  // Every wait and query flushes too. This is for a script that just returns to the loop.
  if (std::exchange(flushPosted_, true)) return;
  runtime().completions().post([queue = weak_from_this()] {
    const auto self = std::static_pointer_cast<Queue>(queue.lock());
    if (!self || self->released()) return;
    self->flushPosted_ = false;
    self->scheduler_->flushQuietly();
  });
}

void Queue::finish(std::optional<base::Task> whenFinished) {
  requireLive();
  if (!whenFinished) {
    runtime().requireOutsideCallback("finish without a callback");
    if (scheduler_->hasHeldCommands()) {
      fail(CL_INVALID_OPERATION, "a command of the queue waits for a user event that is not set, ",
           "so this would never return; set it first, or pass a callback");
    }
    return requireSuccess(scheduler_->drain());
  }
  const base::Task deliver = [self = base::refTo(*this), callback = std::move(*whenFinished)] {
    self->runtime().completions().deliver(callback, [self] { return self->released(); });
  };
  const Ref<Command> last = scheduler_->tail();
  if (!last) return deliver();
  runtime().completions().observe(last, deliver);
}

}  // namespace webcl::compute
