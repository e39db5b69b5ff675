#include "host/error_reporter.h"

#include <algorithm>

#include "base/text.h"
#include "host/bundle.h"

namespace webcl::host {
namespace {

constexpr int kCapturedFrames = 16;

// The names of a script's own sources: not ours, and not the nameless code of an eval.
bool isUsersSource(const std::string& name) {
  return !name.empty() && !name.starts_with(kBundlePrefix);
}

std::string textOrEmpty(v8::Isolate* isolate, v8::Local<v8::Value> value) {
  return !value.IsEmpty() && value->IsString() ? glue::toUtf8(isolate, value.As<v8::String>()) : "";
}

std::string lineOf(std::string_view text, int line) {
  for (; line > 1 && !text.empty(); --line) {
    size_t end = std::min(text.find_first_of("\r\n"), text.size() - 1);
    if (text.substr(end, 2) == "\r\n") ++end;
    text.remove_prefix(end + 1);
  }
  return std::string(text.substr(0, text.find_first_of("\r\n")));
}

std::string usersFrames(const std::string& stack) {
  std::vector<std::string> frames = base::split(stack, '\n');
  std::erase_if(frames, [](const std::string& frame) {
    return !frame.starts_with("    at ") ||
           frame.find(base::concat("(", kBundlePrefix)) != std::string::npos ||
           frame.find(base::concat(" ", kBundlePrefix)) != std::string::npos;
  });
  return base::join(frames, "\n");
}

std::string stackOf(v8::Isolate* isolate, v8::Local<v8::Object> error, int causesLeft = 4) {
  std::string stack = usersFrames(textOrEmpty(isolate, glue::getProperty(isolate, error, "stack")));
  const v8::Local<v8::Value> cause = glue::getProperty(isolate, error, "cause");
  if (cause->IsUndefined() || causesLeft == 0) return stack;
  stack += base::concat(stack.empty() ? "" : "\n", "Caused by ", glue::toText(isolate, cause));
  if (!cause->IsNativeError()) return stack;
  const std::string inner = stackOf(isolate, cause.As<v8::Object>(), causesLeft - 1);
  return inner.empty() ? stack : stack + "\n" + inner;
}

// A script can throw anything, including a value whose getters throw.
void describeException(Builtins& builtins, v8::Local<v8::Value> exception,
                       v8::Local<v8::Message> message, ScriptError& error) {
  v8::Isolate* isolate = builtins.native().realm().isolate();
  const v8::TryCatch ignored(isolate);
  try {
    if (exception->IsNativeError()) {
      error.message = glue::toText(isolate, exception);
      error.stack = stackOf(isolate, exception.As<v8::Object>());
    } else {
      error.message =
          "Uncaught " + textOrEmpty(isolate, builtins.call("inspect", "inspect", exception));
    }
  } catch (const glue::Pending&) {
    if (!error.message.empty()) return;
    // With the stack full, even a plain error cannot turn itself into text.
    error.message = exception->IsNativeError() ? glue::toUtf8(isolate, message->Get())
                                               : "Uncaught exception, which cannot be shown";
  }
}

}  // namespace

ErrorReporter::ErrorReporter(Builtins& builtins, std::function<void(const ScriptError&)> sink)
    : builtins_(builtins), isolate_(builtins.native().realm().isolate()), sink_(std::move(sink)) {
  isolate_->SetCaptureStackTraceForUncaughtExceptions(true, kCapturedFrames);
  builtins.native()
      .method("rememberSource", *this, &ErrorReporter::rememberSource)
      .function("reportError", [this](v8::Local<v8::Value> exception) { report(exception); })
      .function("setErrorHook", [this](v8::Local<v8::Object> hook) {
        if (hook->IsFunction()) errorHook_.Reset(isolate_, hook.As<v8::Function>());
      });
}

void ErrorReporter::rememberSource(const std::string& name, std::string text) {
  sources_[name] = std::move(text);
}

ScriptError ErrorReporter::describe(v8::Local<v8::Value> exception,
                                    v8::Local<v8::Message> message) {
  if (message.IsEmpty()) message = v8::Exception::CreateMessage(isolate_, exception);
  ScriptError error;
  locate(error, message);
  describeException(builtins_, exception, message, error);
  return error;
}

void ErrorReporter::report(v8::Local<v8::Value> exception, v8::Local<v8::Message> message) {
  const ScriptError error = describe(exception, message);
  if (!handledByPage(exception, error)) sink_(error);
}

void ErrorReporter::reportCaught(const v8::TryCatch& caught) {
  if (caught.HasCaught() && !caught.HasTerminated()) report(caught.Exception(), caught.Message());
}

void ErrorReporter::locate(ScriptError& error, v8::Local<v8::Message> message) const {
  const v8::Local<v8::Context> context = isolate_->GetCurrentContext();
  if (std::string name = textOrEmpty(isolate_, message->GetScriptResourceName());
      isUsersSource(name)) {
    error.file = std::move(name);
    error.line = message->GetLineNumber(context).FromMaybe(0);
    error.column = message->GetStartColumn() + 1;
    error.sourceLine =
        textOrEmpty(isolate_, message->GetSourceLine(context).FromMaybe(v8::Local<v8::String>()));
  } else if (const v8::Local<v8::StackTrace> trace = message->GetStackTrace(); !trace.IsEmpty()) {
    for (int index = 0; index < trace->GetFrameCount() && error.file.empty(); ++index) {
      const v8::Local<v8::StackFrame> frame = trace->GetFrame(isolate_, index);
      name = textOrEmpty(isolate_, frame->GetScriptName());
      if (!isUsersSource(name)) continue;
      error.file = name;
      error.line = frame->GetLineNumber();
      error.column = frame->GetColumn();
    }
  }
  if (const auto source = sources_.find(error.file); source != sources_.end()) {
    error.sourceLine = lineOf(source->second, error.line);
  }
}

bool ErrorReporter::handledByPage(v8::Local<v8::Value> exception, const ScriptError& error) {
  if (errorHook_.IsEmpty() || reporting_) return false;
  std::array<v8::Local<v8::Value>, 5> arguments{
      exception, glue::toScript(isolate_, error.message), glue::toScript(isolate_, error.file),
      v8::Integer::New(isolate_, error.line), v8::Integer::New(isolate_, error.column)};
  reporting_ = true;
  const v8::TryCatch caught(isolate_);
  const v8::MaybeLocal<v8::Value> answer = errorHook_.Get(isolate_)->Call(
      isolate_->GetCurrentContext(), v8::Undefined(isolate_), arguments.size(), arguments.data());
  reportCaught(caught);
  reporting_ = false;
  return !answer.IsEmpty() && glue::checked(answer)->IsTrue();
}

void ErrorReporter::trackRejection(const v8::PromiseRejectMessage& message) {
  const v8::Local<v8::Promise> promise = message.GetPromise();
  if (message.GetEvent() == v8::kPromiseRejectWithNoHandler) {
    rejectionsByHash_.emplace(promise->GetIdentityHash(),
                              rejections_.emplace(rejections_.end(), isolate_, promise));
  } else if (message.GetEvent() == v8::kPromiseHandlerAddedAfterReject) {
    forgetRejection(promise);
  }
}

void ErrorReporter::forgetRejection(v8::Local<v8::Promise> promise) {
  const auto [first, last] = rejectionsByHash_.equal_range(promise->GetIdentityHash());
  const auto found =
      std::find_if(first, last, [&](const auto& entry) { return *entry.second == promise; });
  if (found == last) return;
  rejections_.erase(found->second);
  rejectionsByHash_.erase(found);
}

bool ErrorReporter::reportNextRejection() {
  if (rejections_.empty()) return false;
  const v8::HandleScope handles(isolate_);
  const v8::Local<v8::Promise> promise = rejections_.front().Get(isolate_);
  forgetRejection(promise);
  report(promise->Result());
  return true;
}

}  // namespace webcl::host
