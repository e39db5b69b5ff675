#pragma once

#include <mutex>
#include <thread>

#include "base/diagnostics.h"
#include "base/file_policy.h"
#include "base/loop.h"
#include "compute/adoption.h"
#include "host/doorbell.h"
#include "host/engine.h"
#include "host/exchange.h"
#include "host/heap_guard.h"
#include "host/modules.h"
#include "host/quiet_failures.h"
#include "host/show.h"
#include "host/source_finder.h"
#include "host/time_limit.h"
#include "host/web_features.h"

namespace webcl {
namespace host {

ScriptError placelessError(std::string message);
Result failure(std::string message);

}  // namespace host

// All that one Host owns. instance.cpp puts it together, and instance_calls.cpp runs its calls.
// Members are destroyed from the last to the first.
class Host::Instance {
 public:
  // Whether a call may be made from within a function that the application has exposed.
  enum class Nesting : uint8_t { Refused, Allowed };

  // Marks the time during which such a function runs.
  class InApplication {
   public:
    explicit InApplication(Instance& host)
        : host_(host), before_(std::exchange(host.inApplication_, true)) {}
    InApplication(const InApplication&) = delete;
    InApplication& operator=(const InApplication&) = delete;
    ~InApplication() { host_.inApplication_ = before_; }

   private:
    Instance& host_;
    bool before_;
  };

  explicit Instance(HostOptions options);
  Instance(const Instance&) = delete;
  Instance& operator=(const Instance&) = delete;
  ~Instance();

  static Instance& of(Host& host) { return *host.instance_; }
  // The one whose isolate this thread has entered.
  static Instance& current();

  v8::Isolate* isolate() const { return engine_.isolate(); }
  glue::Realm& realm() { return webcl_->realm(); }
  compute::Runtime& runtime() { return webcl_->runtime(); }
  Installation& installation() { return *webcl_; }
  compute::Adoptions& adoptions() { return adoptions_; }
  host::Builtins& builtins() { return *builtins_; }
  host::ErrorReporter& errors() { return *errors_; }
  host::Exchange& exchange() { return *exchange_; }
  host::Modules& modules() { return *modules_; }
  host::Show& show() { return *show_; }
  const Value& global() const { return global_; }

  // Runs `body` as one task inside the engine, and says how it ended.
  Result enter(const base::Task& body, Nesting nesting = Nesting::Refused);
  // For such a body: what the call is to return.
  void setValue(Value value) { result_->value = std::move(value); }
  // Runs native code that needs the engine but runs no script.
  template <class Query>
  auto inspect(const Query& query) {
    const host::Engine::Scope scope(engine_);
    return query();
  }
  // Runs `start` as a task, and then the loop until what it returns has settled.
  Result await(const std::function<v8::Local<v8::Value>()>& start);
  Result runLoop();
  Result runTurn();
  // Runs no script, and so works at any time, even once the heap is full.
  Result drainDevices();

  bool hasPendingWork() const {
    return !outOfMemory_ && (loop_.pending() || isolate()->HasPendingBackgroundTasks());
  }
  int descriptor();
  bool isBusy() const { return busy_; }
  bool isInterrupted() const { return loop_.inbox()->interrupted(); }
  bool survivesErrors() const { return survivesErrors_; }
  void setProgramFolder(std::string folder) { programFolder_ = std::move(folder); }
  void setTimeLimit(std::chrono::milliseconds limit) { timeLimit_.set(limit); }
  void terminate();
  void reportQuietFailures() { quietFailures_.report(diagnostics_); }

 private:
  // Who gets the exception that a task ends with. In a page, onerror sees an uncaught one first.
  enum class Catcher : uint8_t { Nobody, Application };

  compute::Settings computeSettings();
  void defineNatives();
  void setEngineCallbacks();
  void startShow();
  void write(Stream stream, std::string_view bytes) const;

  const char* reasonToRefuse() const;
  template <class Work>
  Result perform(const Work& work);
  template <class Work>
  Result performUnchecked(const Work& work);
  Result performNested(const base::Task& body);
  void finishStoppingKernels();
  void runUntilIdle();
  void runTask(const base::Task& task, Catcher catcher = Catcher::Nobody);
  void runCaught(const base::Task& task, Catcher catcher);
  void runMicrotasks(bool withEngineTasks);
  void fail(const ScriptError& error);
  void interrupt();
  bool halted() const {
    return ended_ || outOfMemory_ || isInterrupted() || (result_->error && !survivesErrors_);
  }
  bool awaitedHasSettled() const {
    return !awaited_.IsEmpty() &&
           glue::compat::borrow(isolate(), awaited_)->State() != v8::Promise::kPending;
  }
  host::Doorbell::TimePoint nextDue() const;
  void conclude(Result& result);
  void setOutcome(Result& result, bool interrupted, bool timedOut) const;

  HostOptions options_;
  host::QuietFailures quietFailures_;
  base::Diagnostics diagnostics_;
  base::FilePolicy files_;
  host::SourceFinder sourceFinder_;
  std::string programFolder_;
  std::shared_ptr<host::ArrayBudget> arrayBudget_;
  host::Engine engine_;
  base::Loop loop_;
  std::unique_ptr<host::Exchange> exchange_;
  std::unique_ptr<Installation> webcl_;
  std::unique_ptr<host::Builtins> builtins_;
  std::unique_ptr<host::ErrorReporter> errors_;
  std::unique_ptr<host::Modules> modules_;
  std::unique_ptr<host::WebFeatures> webFeatures_;
  std::unique_ptr<host::Show> show_;
  std::unique_ptr<host::Doorbell> doorbell_;
  compute::Adoptions adoptions_;
  Value global_;

  const std::thread::id thread_ = std::this_thread::get_id();
  base::Profile* profile_ = nullptr;
  // Copying this is quicker than making a Result, for which GCC clears all of the absent error.
  const Result success_;
  // Takes what happens outside any call.
  Result unclaimed_;
  // Of the innermost call.
  Result* result_ = &unclaimed_;
  v8::Global<v8::Promise> awaited_;
  std::optional<int> exitCode_;
  uint8_t callsSinceEngineTasks_ = 0;
  bool busy_ = false;
  bool inApplication_ = false;
  bool survivesErrors_ = false;
  bool outOfMemory_ = false;
  bool ended_ = false;
  bool cutShort_ = false;

  std::mutex terminationMutex_;
  // Null unless kernels are stoppable.
  std::shared_ptr<std::atomic<uint32_t>> stopFlag_;
  host::HeapGuard heapGuard_{isolate(), [this] {
                               outOfMemory_ = true;
                               terminate();
                             }};
  host::TimeLimit timeLimit_{[this] { terminate(); }};
};

}  // namespace webcl
