#pragma once

#include <deque>
#include <mutex>

#include "base/loop.h"
#include "graphics/page_view.h"
#include "host/builtins.h"
#include "host/tools.h"

namespace webcl::compute {
class Runtime;
}

namespace webcl::host {

// The native half of js/animation and js/page/display.ts: frames go out, and input comes in.
class Show {
 public:
  // `endRun` makes the running call return as if nothing were pending.
  Show(Builtins& builtins, base::Loop& loop, compute::Runtime& runtime, base::Task endRun);
  Show(const Show&) = delete;
  Show& operator=(const Show&) = delete;
  ~Show();

  void start(const tools::ShowOptions& options);
  bool advises() const { return advises_; }
  bool alwaysOpensWindow() const { return alwaysOpensWindow_; }

  // After each task and its microtasks.
  void taskEnded();
  bool watchesTasks() const { return !taskWatcher_.IsEmpty(); }

  // Any thread may call these.
  void send(graphics::Input input);
  void end() { loop_.inbox()->post(endRun_); }

 private:
  static void onScriptEntered(v8::Isolate* isolate);
  void deliverInput();

  Builtins& builtins_;
  glue::Realm& realm_;
  base::Loop& loop_;
  compute::Runtime& runtime_;
  base::Task endRun_;
  bool advises_ = false;
  bool alwaysOpensWindow_ = false;
  v8::Global<v8::Function> taskWatcher_;
  bool ranCallback_ = false;

  std::mutex inputMutex_;
  std::deque<graphics::Input> inputs_;
};

}  // namespace webcl::host
