// The life of a call on a host: its tasks and microtasks, what cuts it short, and its result.

#include "base/text.h"
#include "compute/runtime.h"
#include "host/instance.h"

namespace webcl {
namespace {

// V8 does not wake us when it has compiled WebAssembly on another thread.
constexpr std::chrono::milliseconds kCompilePoll{1};

ScriptError heapIsFull() {
  return host::placelessError("RangeError: the JavaScript heap is out of memory");
}

}  // namespace

ScriptError host::placelessError(std::string message) {
  ScriptError error;
  error.message = std::move(message);
  return error;
}

Result host::failure(std::string message) {
  return {Outcome::Failed, {}, placelessError(std::move(message))};
}

const char* Host::Instance::reasonToRefuse() const {
  if (std::this_thread::get_id() != thread_) {
    return "Error: a host can be used only on the thread that made it";
  }
  if (!busy_) return nullptr;
  return inApplication_ ? "Error: an exposed function cannot run the loop, a file or a module"
                        : "Error: a callback of HostOptions cannot call the host";
}

template <class Work>
Result Host::Instance::perform(const Work& work) {
  if (const char* reason = reasonToRefuse()) return host::failure(reason);
  if (outOfMemory_) return {Outcome::OutOfMemory, {}, heapIsFull()};
  return performUnchecked([&] {
    if (!halted()) work();
    if (options_.onFrame && !halted() && builtins_->isLoaded("page")) {
      runCaught([this] { builtins_->call("page", "flushFrame"); }, Catcher::Application);
    }
  });
}

template <class Work>
Result Host::Instance::performUnchecked(const Work& work) {
  const host::Engine::Scope scope(engine_);
  Result result = success_;
  const bool hadMemory = !outOfMemory_;
  result_ = &result;
  busy_ = true;
  timeLimit_.start();
  if (stopFlag_ && *stopFlag_ != 0) finishStoppingKernels();
  work();
  conclude(result);
  if (hadMemory && outOfMemory_) {
    result = {Outcome::OutOfMemory, {}, heapIsFull()};
    if (options_.onError) options_.onError(heapIsFull());
  }
  result_ = &unclaimed_;
  busy_ = false;
  if (doorbell_) doorbell_->update(nextDue());
  return result;
}

// A script is beneath us, so no microtask may run, and an interruption is the outer call's to end.
Result Host::Instance::performNested(const base::Task& body) {
  const host::Engine::Scope scope(engine_);
  Result result;
  Result* const outer = std::exchange(result_, &result);
  const bool wasInApplication = std::exchange(inApplication_, false);
  if (!isInterrupted()) runCaught(body, Catcher::Application);
  inApplication_ = wasInApplication;
  result_ = outer;
  setOutcome(result, isInterrupted(), timeLimit_.expired());
  if (outOfMemory_) result = {Outcome::OutOfMemory, {}, heapIsFull()};
  return result;
}

Result Host::Instance::enter(const base::Task& body, Nesting nesting) {
  if (nesting == Nesting::Allowed && std::this_thread::get_id() == thread_ && inApplication_) {
    return performNested(body);
  }
  return perform([&] { runTask(body, Catcher::Application); });
}

Result Host::Instance::await(const std::function<v8::Local<v8::Value>()>& start) {
  return perform([&] {
    const auto begin = [&] {
      v8::Local<v8::Value> value = start();
      if (!value->IsPromise()) {
        const auto resolver = glue::checked(v8::Promise::Resolver::New(engine_.context()));
        glue::checked(resolver->Resolve(engine_.context(), value));
        value = resolver->GetPromise();
      }
      value.As<v8::Promise>()->MarkAsHandled();
      errors_->forgetRejection(value.As<v8::Promise>());
      awaited_.Reset(isolate(), value.As<v8::Promise>());
    };
    runTask(begin, Catcher::Application);
    if (awaited_.IsEmpty()) return;
    const v8::Local<v8::Promise> promise = awaited_.Get(isolate());
    runUntilIdle();
    awaited_.Reset();
    const auto end = [&] {
      if (promise->State() == v8::Promise::kPending) {
        throw std::runtime_error(
            "the promise is pending, and nothing is left that could settle it");
      }
      if (promise->State() == v8::Promise::kRejected) {
        return errors_->reportToApplication(promise->Result());
      }
      setValue(exchange_->fromScript(promise->Result()));
    };
    if (!halted()) runCaught(end, Catcher::Application);
  });
}

Result Host::Instance::runLoop() {
  return perform([this] {
    // For the microtasks that a failed call has left.
    runTask([] {});
    runUntilIdle();
    if (halted()) return;
    runTask([this] {
      runtime().drain();
      cutShort_ = false;
      const std::string module = modules_->takeUnsettled();
      if (module.empty()) return;
      throw std::runtime_error(
          module + " waits at a top-level await, and nothing is left that could settle it");
    });
  });
}

Result Host::Instance::runTurn() {
  return perform([this] {
    runMicrotasks(true);
    if (!halted()) loop_.runOnce();
    if (doorbell_) doorbell_->reset(nextDue());
  });
}

Result Host::Instance::drainDevices() {
  const base::Task drain = [this] { runtime().drain(); };
  if (busy_) return performNested(drain);
  return performUnchecked([&] { runCaught(drain, Catcher::Application); });
}

int Host::Instance::descriptor() {
  if (!doorbell_) {
    doorbell_ = std::make_unique<host::Doorbell>(loop_.inbox());
    doorbell_->reset(nextDue());
  }
  return doorbell_->descriptor();
}

host::Doorbell::TimePoint Host::Instance::nextDue() const {
  if (outOfMemory_) return host::Doorbell::TimePoint::max();
  if (!isolate()->HasPendingBackgroundTasks()) return loop_.nextDue();
  return std::min(loop_.nextDue(), base::Loop::Clock::now() + kCompilePoll);
}

void Host::Instance::runUntilIdle() {
  for (bool compiling = true; compiling && !halted() && !awaitedHasSettled();) {
    compiling = isolate()->HasPendingBackgroundTasks();
    const auto poll = loop_.setTimer(compiling ? kCompilePoll : 0 * kCompilePoll, [] {});
    loop_.run();
    loop_.clearTimer(poll);
    compiling = compiling || isolate()->HasPendingBackgroundTasks();
  }
  if (doorbell_) doorbell_->reset(nextDue());
}

void Host::Instance::terminate() {
  const std::lock_guard lock(terminationMutex_);
  interrupt();
  isolate()->TerminateExecution();
}

void Host::Instance::interrupt() {
  loop_.inbox()->interrupt();
  if (stopFlag_) *stopFlag_ = 1;
}

// The call that was cut short has returned without waiting for its kernels to see the flag.
void Host::Instance::finishStoppingKernels() {
  runCaught([this] { runtime().drainCpuDevices(); }, Catcher::Application);
  const std::lock_guard lock(terminationMutex_);
  if (!isInterrupted()) *stopFlag_ = 0;
}

void Host::Instance::runTask(const base::Task& task, Catcher catcher) {
  const base::Profile::Span span(profile_, base::Profile::Kind::Script, "JavaScript");
  exchange_->sweep();
  runCaught(task, catcher);
  // Asking for V8's tasks costs more than a call of a small function, and none of them is urgent.
  runMicrotasks(catcher == Catcher::Nobody || ++callsSinceEngineTasks_ == 0);
  if (show_->watchesTasks() && !halted()) {
    runCaught([this] { show_->taskEnded(); }, Catcher::Nobody);
    runMicrotasks(false);
  }
  if (halted() || awaitedHasSettled()) loop_.stop();
}

void Host::Instance::runCaught(const base::Task& task, Catcher catcher) {
  const v8::HandleScope handles(isolate());
  try {
    const v8::TryCatch caught(isolate());
    try {
      task();
    } catch (const glue::Pending&) {
      if (catcher == Catcher::Nobody) return errors_->reportCaught(caught);
      if (caught.HasCaught() && !caught.HasTerminated()) {
        errors_->reportToApplication(caught.Exception(), caught.Message());
      }
    }
  } catch (const base::Interrupted&) {
    // conclude() reports it.
  } catch (const glue::TypeError& error) {
    fail(host::placelessError(base::concat("TypeError: ", error.what())));
  } catch (const glue::RangeError& error) {
    fail(host::placelessError(base::concat("RangeError: ", error.what())));
  } catch (const std::exception& error) {
    fail(host::placelessError(base::concat("Error: ", error.what())));
  }
}

void Host::Instance::runMicrotasks(bool withEngineTasks) {
  while (!halted()) {
    isolate()->PerformMicrotaskCheckpoint();
    if (halted()) return;
    if (errors_->hasRejections()) {
      runCaught([this] { errors_->reportNextRejection(); }, Catcher::Nobody);
    } else if (!withEngineTasks || !engine_.runEngineTask()) {
      return;
    }
  }
}

void Host::Instance::fail(const ScriptError& error) {
  if (halted()) return;
  quietFailures_.forget(error.message);
  if (!result_->error) result_->error = error;
  if (options_.onError) options_.onError(error);
}

void Host::Instance::conclude(Result& result) {
  const bool timedOut = timeLimit_.stop();
  heapGuard_.check();
  // A terminate() that comes after this line is for the next call.
  const bool interrupted = isInterrupted();
  if (interrupted) {
    const std::lock_guard lock(terminationMutex_);
    loop_.inbox()->resume();
    isolate()->CancelTerminateExecution();
  }
  cutShort_ = std::exchange(ended_, false) || interrupted || cutShort_;
  setOutcome(result, interrupted, timedOut);
  exitCode_.reset();
}

void Host::Instance::setOutcome(Result& result, bool interrupted, bool timedOut) const {
  if (!interrupted && !result.error) return;
  result.value = {};
  result.exitCode = exitCode_.value_or(0);
  result.outcome = exitCode_     ? Outcome::Exited
                   : timedOut    ? Outcome::TimedOut
                   : interrupted ? Outcome::Terminated
                                 : Outcome::Failed;
}

}  // namespace webcl
