#include "compute/event.h"

#include "compute/queue.h"

namespace webcl::compute {
namespace {

constexpr InfoRow<Event> kEventInfo[] = {
    {CL_EVENT_CONTEXT, contextOf},
    {CL_EVENT_COMMAND_QUEUE,
     [](auto& event, cl_uint) -> InfoValue {
       return event.queue() == nullptr ? nullptr : event.queue()->shared_from_this();
     }},
    {CL_EVENT_COMMAND_TYPE, [](auto& event, cl_uint) { return number(event.command()->type); }},
    {CL_EVENT_COMMAND_EXECUTION_STATUS,
     [](auto& event, cl_uint) { return number(Scheduler::statusOf(*event.command())); }},
    {CL_EVENT_REFERENCE_COUNT, scriptsReferenceCount, kHistorical},
};

}  // namespace

Event::Event(Context& context, Ref<Command> command)
    : ContextMember({CL_INVALID_EVENT, "event"}, context), command_(std::move(command)) {}

base::Scriptable* Event::parent() const {
  return queue_ ? queue_.get() : ContextMember::parent();
}

void Event::requireEmpty() const {
  requireLive();
  if (command_) fail(CL_INVALID_EVENT, "the event has been used already; pass a new WebCLEvent()");
}

void Event::requireFilled() const {
  requireLive();
  if (!command_) fail(CL_INVALID_EVENT, "the event has not been given to a command yet");
}

void Event::fill(Queue& queue, Ref<Command> command) {
  join(queue.context());
  queue_ = base::refTo(queue);
  command_ = std::move(command);
  if (wrapper() != nullptr) wrapper()->parentChanged();
}

InfoValue Event::info(Api api, cl_uint name) const {
  requireFilled();
  return query(kEventInfo, *this, audience(api), name);
}

double Event::profilingInfo(cl_uint name) const {
  requireFilled();
  if (name < CL_PROFILING_COMMAND_QUEUED || name > CL_PROFILING_COMMAND_END) {
    fail(CL_INVALID_VALUE, nameOf(name), " is not one of the PROFILING_COMMAND constants");
  }
  if (!queue_) fail(CL_PROFILING_INFO_NOT_AVAILABLE, "a user event has no times");
  if ((queue_->properties() & CL_QUEUE_PROFILING_ENABLE) == 0) {
    fail(CL_PROFILING_INFO_NOT_AVAILABLE, "the queue was made without QUEUE_PROFILING_ENABLE");
  }
  if (Scheduler::statusOf(*command_) != CL_COMPLETE) {
    fail(CL_PROFILING_INFO_NOT_AVAILABLE, "the command has not completed");
  }
  return queue_->device().exactTime(runtime().driver().clGetEventProfilingInfo.value<cl_ulong>(
      command_->driverEvent.get(), name));
}

void Event::setCallback(cl_int status, base::Task callback) {
  requireLive();
  if (status != CL_COMPLETE) fail(CL_INVALID_VALUE, "the status must be COMPLETE, not ", status);
  requireFilled();
  observe([self = base::refTo(*this), callback = std::move(callback)] {
    self->runtime().completions().deliver(callback, [self] { return self->released(); });
  });
}

void Event::observe(base::Task observer) {
  noteWaiter();
  runtime().completions().observe(command_, std::move(observer));
}

UserEvent::UserEvent(Context& context)
    : Event(context, std::make_shared<Command>(CL_COMMAND_USER)) {
  context.requireLive();
}

void UserEvent::setStatus(cl_int status) {
  requireLive();
  if (status > CL_COMPLETE) {
    fail(CL_INVALID_VALUE, "the status must be COMPLETE or negative, not ", status);
  }
  if (command()->settled()) fail(CL_INVALID_OPERATION, "the status has been set already");
  settle(status);
}

void UserEvent::noteWaiter() {
  if (command()->held()) context().keepUntilSet(base::refTo(*this));
}

void UserEvent::dispose() {
  if (command()->held()) {
    command()->cancelled = true;
    settle(CL_INVALID_EVENT);
  }
  Event::dispose();
}

void UserEvent::settle(cl_int status) {
  const Ref<Event> self = base::refTo(*this);
  context().forgetUnset(self);
  Scheduler::setUserEvent(command(), status);
}

void requireWaitable(const EventList& events, const Context* context) {
  for (size_t index = 0; index < events.size(); ++index) {
    const Event* event = events[index].get();
    const auto refuse = [&](cl_int code, const char* reason) {
      fail(code, "eventWaitList[", index, "] ", reason);
    };
    if (event == nullptr) refuse(CL_INVALID_EVENT_WAIT_LIST, "is not a WebCLEvent");
    if (event->released()) refuse(CL_INVALID_EVENT_WAIT_LIST, "has been released");
    if (!event->command()) refuse(CL_INVALID_EVENT_WAIT_LIST, "has not been given to a command");
    if (context == nullptr) context = &event->context();
    if (&event->context() != context) refuse(CL_INVALID_CONTEXT, "belongs to another context");
  }
}

std::vector<Ref<Command>> commandsOf(const EventList& events, const Context* context) {
  requireWaitable(events, context);
  std::vector<Ref<Command>> commands;
  commands.reserve(events.size());
  for (const Ref<Event>& event : events) commands.push_back(event->command());
  return commands;
}

void requireNoFailure(const std::vector<Ref<Command>>& commands) {
  for (size_t index = 0; index < commands.size(); ++index) {
    if (!commands[index]->failed()) continue;
    fail(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "eventWaitList[", index,
         "] failed with status ", commands[index]->outcome);
  }
}

void requireCanBlockOn(const std::vector<Ref<Command>>& commands, bool strict) {
  for (size_t index = 0; index < commands.size(); ++index) {
    const bool isUserEvent = commands[index]->type == CL_COMMAND_USER;
    if (!commands[index]->held() && !(strict && isUserEvent)) continue;
    fail(CL_INVALID_EVENT_WAIT_LIST, "eventWaitList[", index, "] ",
         isUserEvent ? "is a user event" : "waits for a user event that is not set",
         ", and a blocking call cannot wait for that; use a callback");
  }
}

}  // namespace webcl::compute
