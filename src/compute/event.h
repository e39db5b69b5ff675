#pragma once

#include "compute/context.h"

namespace webcl::compute {

class Queue;

// A script's view of a command. One from `new WebCLEvent()` is empty until an enqueue fills it.
class Event : public ContextMember {
 public:
  Event() : ContextMember({CL_INVALID_EVENT, "event"}) {}

  // Null while it is empty, and once it is released.
  const Ref<Command>& command() const { return command_; }
  // Null for a user event.
  Queue* queue() const { return queue_.get(); }
  base::Scriptable* parent() const override;

  void requireEmpty() const;
  void fill(Queue& queue, Ref<Command> command);

  InfoValue info(Api api, cl_uint name) const;
  double profilingInfo(cl_uint name) const;
  void setCallback(cl_int status, base::Task callback);

  // Calls `observer`, which runs no script, when the command settles.
  void observe(base::Task observer);
  // Says that something now waits on this event.
  virtual void noteWaiter() {}

 protected:
  Event(Context& context, Ref<Command> command);
  void requireFilled() const;
  void dispose() override { command_ = nullptr; }

 private:
  Ref<Queue> queue_;
  Ref<Command> command_;
};

class UserEvent final : public Event {
 public:
  explicit UserEvent(Context& context);

  void setStatus(cl_int status);
  void noteWaiter() override;

 private:
  void dispose() override;
  void settle(cl_int status);
};

// Checks a wait list. With no context given, the events need only agree with each other.
void requireWaitable(const EventList& events, const Context* context);
// The commands of a list that passes that check.
std::vector<Ref<Command>> commandsOf(const EventList& events, const Context* context);
// Throws EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST if one is known to have failed.
void requireNoFailure(const std::vector<Ref<Command>>& commands);
// Only the script can set a user event, so blocking behind an unset one would never end.
void requireCanBlockOn(const std::vector<Ref<Command>>& commands, bool strict);

}  // namespace webcl::compute
