#pragma once

#include <list>
#include <map>
#include <unordered_map>

#include "host/builtins.h"
#include "webcl/host.h"

namespace webcl::host {

// Turns uncaught exceptions and unhandled rejections into ScriptErrors.
class ErrorReporter {
 public:
  ErrorReporter(Builtins& builtins, std::function<void(const ScriptError&)> sink);

  // Lets an error show its line when V8 gives us no more than a stack frame.
  void rememberSource(const std::string& name, std::string text);
  const std::map<std::string, std::string>& sources() const { return sources_; }

  void report(v8::Local<v8::Value> exception, v8::Local<v8::Message> message = {});
  void report(const ScriptError& error) { sink_(error); }
  // Does nothing if there is no exception, or if it is a termination.
  void reportCaught(const v8::TryCatch& caught);

  // The same for an exception that is the application's to see, so a page's onerror has no say.
  void reportToApplication(v8::Local<v8::Value> exception, v8::Local<v8::Message> message = {}) {
    sink_(describe(exception, message));
  }

  void forgetRejection(v8::Local<v8::Promise> promise);
  void trackRejection(const v8::PromiseRejectMessage& message);
  // Call after a microtask checkpoint. Returns false if no rejection was left to report.
  bool reportNextRejection();
  bool hasRejections() const { return !rejections_.empty(); }

 private:
  using Rejections = std::list<v8::Global<v8::Promise>>;

  ScriptError describe(v8::Local<v8::Value> exception, v8::Local<v8::Message> message);
  void locate(ScriptError& error, v8::Local<v8::Message> message) const;
  bool handledByPage(v8::Local<v8::Value> exception, const ScriptError& error);

  Builtins& builtins_;
  v8::Isolate* isolate_;
  std::function<void(const ScriptError&)> sink_;
  std::map<std::string, std::string> sources_;
  Rejections rejections_;
  std::unordered_multimap<int, Rejections::iterator> rejectionsByHash_;
  v8::Global<v8::Function> errorHook_;
  bool reporting_ = false;
};

}  // namespace webcl::host
