#pragma once

#include <mutex>

#include "base/diagnostics.h"
#include "base/file_policy.h"
#include "base/loop.h"
#include "host/engine.h"
#include "host/modules.h"
#include "host/quiet_failures.h"
#include "host/show.h"
#include "host/source_finder.h"
#include "host/web_features.h"

namespace webcl {

// All that one Host owns. Members are destroyed from the last to the first.
class Host::Instance {
 public:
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
  host::Builtins& builtins() { return *builtins_; }
  host::ErrorReporter& errors() { return *errors_; }
  host::Modules& modules() { return *modules_; }
  host::Show& show() { return *show_; }

  // Runs `body` as one task inside the engine, and says how it ended.
  Result enter(const base::Task& body);
  // Runs native code that needs the engine but runs no script.
  template <class Query>
  auto inspect(const Query& query) {
    const host::Engine::Scope scope(engine_);
    return query();
  }
  Result runLoop();
  bool survivesErrors() const { return survivesErrors_; }
  void setProgramFolder(std::string folder) { programFolder_ = std::move(folder); }
  void terminate();
  void reportQuietFailures() { quietFailures_.report(diagnostics_); }

 private:
  compute::Settings computeSettings();
  void defineNatives();
  void setEngineCallbacks();
  void runTask(const base::Task& task);
  void runWithMicrotasks(const base::Task& task);
  void runMicrotasks();
  void fail(const ScriptError& error);
  void write(Stream stream, std::string_view bytes) const;
  bool halted() const;
  Result conclude();

  HostOptions options_;
  host::QuietFailures quietFailures_;
  base::Diagnostics diagnostics_;
  base::FilePolicy files_;
  host::SourceFinder sourceFinder_;
  std::string programFolder_;
  host::Engine engine_;
  base::Loop loop_;
  std::unique_ptr<Installation> webcl_;
  std::unique_ptr<host::Builtins> builtins_;
  std::unique_ptr<host::ErrorReporter> errors_;
  std::unique_ptr<host::Modules> modules_;
  std::unique_ptr<host::WebFeatures> webFeatures_;
  std::unique_ptr<host::Show> show_;

  std::mutex terminationMutex_;
  Result result_;
  bool survivesErrors_ = false;
  bool outOfMemory_ = false;
  bool ended_ = false;
  bool cutShort_ = false;
};

}  // namespace webcl
