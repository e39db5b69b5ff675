#include "host/instance.h"

#include <filesystem>
#include <utility>

#include "base/text.h"
#include "compute/runtime.h"
#include "host/compute_settings.h"
#include "web/files.h"
#include "web/streams.h"
#include "web/timers.h"

namespace webcl {
namespace {

constexpr uint32_t kInstanceSlot = 0;

std::string absolutePath(const std::string& path) {
  std::error_code ignored;
  return path.empty() ? path : std::filesystem::absolute(path, ignored).string();
}

ScriptError placelessError(std::string message) {
  ScriptError error;
  error.message = std::move(message);
  return error;
}

base::FilePolicy grantsOf(const HostOptions& options) {
  base::FilePolicy files;
  for (const std::string& path : options.readable) files.allowReading(path);
  for (const std::string& path : options.writable) files.allowWriting(path);
  for (const auto& [url, path] : options.urlMap) files.allowReading(path);
  if (!options.root.empty()) files.allowReading(options.root);
  return files;
}

}  // namespace

Host::Instance::Instance(HostOptions options)
    : options_(std::move(options)),
      diagnostics_([this](const std::string& text) {
        quietFailures_.forget(text);
        write(Stream::Error, "webcl-host: " + text + "\n");
      }),
      files_(grantsOf(options_)),
      sourceFinder_(std::make_shared<base::FilePolicy>(files_)) {
  const host::Engine::Scope scope(engine_);
  webcl_ = install(engine_.context(), loop_, computeSettings());
  // Only now, so that the copies which other threads use have no watcher.
  files_.watchReads([this](const std::string& path, const base::ByteView& bytes) {
    sourceFinder_.noteRead(path, bytes.size);
  });
  quietFailures_.watch(realm());
  builtins_ = std::make_unique<host::Builtins>(realm());
  errors_ = std::make_unique<host::ErrorReporter>(
      *builtins_, [this](const ScriptError& error) { fail(error); });
  modules_ = std::make_unique<host::Modules>(*builtins_, *errors_);
  webFeatures_ = std::make_unique<host::WebFeatures>(*webcl_, *builtins_, loop_, diagnostics_);
  show_ = std::make_unique<host::Show>(*builtins_, loop_, runtime(), [this] { ended_ = true; });
  defineNatives();
  setEngineCallbacks();
  loop_.setTaskRunner([this](const base::Task& task) { runTask(task); });
  builtins_->load("boot");
}

Host::Instance::~Instance() {
  const host::Engine::Scope scope(engine_);
  loop_.clear();
  show_.reset();
  webFeatures_.reset();
  modules_.reset();
  errors_.reset();
  builtins_.reset();
  if (cutShort_) loop_.inbox()->interrupt();
  webcl_.reset();
}

Host::Instance& Host::Instance::current() {
  return *static_cast<Instance*>(v8::Isolate::GetCurrent()->GetData(kInstanceSlot));
}

compute::Settings Host::Instance::computeSettings() {
  compute::Settings settings = host::computeSettings(options_);
  settings.onNote = [this](const std::string& text) { diagnostics_.note(text); };
  settings.files = std::make_shared<base::FilePolicy>(files_);
  settings.programFolder = [this] {
    return programFolder_.empty() ? absolutePath(".") : programFolder_;
  };
  settings.locateSource = [this](std::string_view kernelSource) {
    return sourceFinder_.find(kernelSource, errors_->sources());
  };
  return settings;
}

void Host::Instance::defineNatives() {
  glue::Namespace native = builtins_->native();
  web::defineFiles(native, files_);
  web::defineTimers(native, loop_);
  web::defineStreams(native, {[this](std::string_view bytes) { write(Stream::Output, bytes); },
                              [this](std::string_view bytes) { write(Stream::Error, bytes); },
                              [this](std::span<char> buffer) {
                                return options_.onInput ? options_.onInput(buffer) : 0;
                              }});
  host::defineScripts(native, *errors_);

  std::vector<std::vector<std::string>> urlMap;
  for (const auto& [url, path] : options_.urlMap) urlMap.push_back({url, absolutePath(path)});
  native.constant("global", engine_.context()->Global())
      .constant("scriptArguments", options_.arguments)
      .constant("strict", options_.strict)
      .constant("allowMpi", options_.allowMpi)
      .constant("root", absolutePath(options_.root))
      .constant("urlMap", urlMap)
      .constant("seed", options_.seed ? std::to_string(*options_.seed) : "")
      .function("workingFolder", [] { return std::filesystem::current_path().string(); })
      .method("note", diagnostics_, &base::Diagnostics::note)
      .method("forgetFailure", quietFailures_, &host::QuietFailures::forget)
      .function("failRun", [this](const std::string& message) { fail(placelessError(message)); })
      .function("surviveErrors", [this] { survivesErrors_ = true; })
      .function("runMicrotasks", [this] { isolate()->PerformMicrotaskCheckpoint(); })
      .method("touchedWebCL", runtime(), &compute::Runtime::touched)
      .method("webclExports", *webcl_, &Installation::exports)
      .function("exit", [this](int32_t code) {
        result_.outcome = Outcome::Exited;
        result_.exitCode = code;
        loop_.inbox()->interrupt();
        throw base::Interrupted();
      });
}

void Host::Instance::setEngineCallbacks() {
  isolate()->SetData(kInstanceSlot, this);
  isolate()->AddMessageListener([](v8::Local<v8::Message> message, v8::Local<v8::Value> thrown) {
    current().realm().guard([&] { current().errors().report(thrown, message); });
  });
  isolate()->SetPromiseRejectCallback(
      [](v8::PromiseRejectMessage message) { current().errors().trackRejection(message); });
  isolate()->SetHostInitializeImportMetaObjectCallback(
      [](v8::Local<v8::Context>, v8::Local<v8::Module> module, v8::Local<v8::Object> meta) {
        current().realm().guard([&] { current().modules().fillImportMeta(module, meta); });
      });
  isolate()->SetHostImportModuleDynamicallyCallback([](v8::Local<v8::Context>, v8::Local<v8::Data>,
                                                       v8::Local<v8::Value> referrer,
                                                       v8::Local<v8::String> specifier,
                                                       v8::Local<v8::FixedArray>) {
    v8::MaybeLocal<v8::Promise> promise;
    current().realm().guard([&] {
      promise =
          current().builtins().call("loader", "importLater", specifier, referrer).As<v8::Promise>();
    });
    return promise;
  });
  // V8 would abort. With more room it can unwind instead.
  isolate()->AddNearHeapLimitCallback(
      [](void* data, size_t limit, size_t) {
        auto& instance = *static_cast<Instance*>(data);
        instance.outOfMemory_ = true;
        instance.terminate();
        return 2 * limit;
      },
      this);
}

Result Host::Instance::enter(const base::Task& body) {
  const host::Engine::Scope scope(engine_);
  if (!halted()) runTask(body);
  return conclude();
}

Result Host::Instance::runLoop() {
  const host::Engine::Scope scope(engine_);
  for (bool compiling = true; compiling && !halted();) {
    // V8 does not wake us when it has compiled WebAssembly on another thread.
    compiling = isolate()->HasPendingBackgroundTasks();
    loop_.setTimer(std::chrono::milliseconds(compiling ? 1 : 0), [] {});
    loop_.run();
    compiling = compiling || isolate()->HasPendingBackgroundTasks();
  }
  if (!halted()) {
    runTask([this] {
      runtime().drain();
      const std::string module = modules_->takeUnsettled();
      if (module.empty()) return;
      fail(placelessError(base::concat("Error: ", module, " waits at a top-level await, and ",
                                       "nothing is left that could settle it")));
    });
  }
  return conclude();
}

void Host::Instance::terminate() {
  const std::lock_guard lock(terminationMutex_);
  loop_.inbox()->interrupt();
  isolate()->TerminateExecution();
}

void Host::Instance::runTask(const base::Task& task) {
  const base::Profile::Span span(runtime().settings().profile.get(), base::Profile::Kind::Script,
                                 "JavaScript");
  runWithMicrotasks(task);
  if (show_->watchesTasks() && !halted()) runWithMicrotasks([this] { show_->taskEnded(); });
  if (halted()) loop_.stop();
}

void Host::Instance::runWithMicrotasks(const base::Task& task) {
  const v8::HandleScope handles(isolate());
  try {
    {
      const v8::TryCatch caught(isolate());
      try {
        task();
      } catch (const glue::Pending&) {
        errors_->reportCaught(caught);
      }
    }
    runMicrotasks();
  } catch (const base::Interrupted&) {
    // conclude() reports it.
  } catch (const std::exception& error) {
    fail(placelessError(base::concat("Error: ", error.what())));
  }
}

void Host::Instance::runMicrotasks() {
  while (!halted()) {
    isolate()->PerformMicrotaskCheckpoint();
    if (halted() || !(errors_->reportNextRejection() || engine_.runEngineTask())) break;
  }
}

void Host::Instance::fail(const ScriptError& error) {
  if (halted()) return;
  quietFailures_.forget(error.message);
  if (!result_.error) result_.error = error;
  if (options_.onError) options_.onError(error);
}

void Host::Instance::write(Stream stream, std::string_view bytes) const {
  if (options_.onOutput) options_.onOutput(stream, bytes);
}

bool Host::Instance::halted() const {
  return ended_ || loop_.inbox()->interrupted() || (result_.error && !survivesErrors_);
}

Result Host::Instance::conclude() {
  bool interrupted = false;
  {
    const std::lock_guard lock(terminationMutex_);
    interrupted = loop_.inbox()->interrupted();
    loop_.inbox()->resume();
    isolate()->CancelTerminateExecution();
  }
  cutShort_ = std::exchange(ended_, false) || interrupted;
  if (std::exchange(outOfMemory_, false)) {
    interrupted = false;
    fail(placelessError("RangeError: the JavaScript heap is out of memory"));
    survivesErrors_ = false;
  }
  if (result_.outcome != Outcome::Exited) {
    result_.outcome = interrupted     ? Outcome::Terminated
                      : result_.error ? Outcome::Failed
                                      : Outcome::Succeeded;
  }
  return std::exchange(result_, {});
}

}  // namespace webcl
