#pragma once

#include "compute/event.h"
#include "compute/memory.h"

namespace webcl::compute {

using WaitList = std::optional<EventList>;

// What an enqueue returns: its event in a context of 2011, and otherwise nothing.
using Enqueued = std::optional<Ref<Event>>;

// The commands themselves are in transfers.h, copies.h and launch.h.
class Queue final : public ContextMember {
 public:
  // With no device, takes the first of the context that has the properties.
  Queue(Context& context, Device* device, cl_uint properties);
  // Stands for a queue that the application made.
  Queue(Context& context, Ref<Device> device, cl_command_queue_properties properties,
        Ref<Scheduler> scheduler);
  ~Queue() override { Queue::dispose(); }

  Device& device() const { return *device_; }
  cl_command_queue_properties properties() const { return properties_; }
  // Only while the queue is alive.
  Scheduler& scheduler() const { return *scheduler_; }
  bool strict() const { return runtime().strict(); }
  InfoValue info(Api api, cl_uint name) const;

  Enqueued enqueueMarker(Event* event);
  void enqueueBarrier();
  void enqueueWaitForEvents(const EventList& events);
  void flush();
  void finish(std::optional<base::Task> whenFinished);

  // Checks that the queue and the object are alive, and of one context.
  void requireUsable(const ContextMember& object) const;
  // False if a command behind these events, which are valid, is sure to be submitted at once.
  bool mayHold(const WaitList& after) const;
  // Checks the wait list and the event, and schedules the command.
  Enqueued enqueue(const Ref<Command>& command, const WaitList& after, Event* event,
                   bool blocking = false);

 private:
  void dispose() override;
  void schedule(const Ref<Command>& command, const EventList& after);

  Ref<Device> device_;
  cl_command_queue_properties properties_;
  Ref<Scheduler> scheduler_;
  bool flushPosted_ = false;
};

// A command that hands `submit` to the driver.
Ref<Command> makeCommand(cl_command_type type, Submit submit);
// For a transfer of no bytes, which drivers refuse. It still has its place and its event.
Ref<Command> makeEmptyCommand(cl_command_type type);

}  // namespace webcl::compute
