#include "host/instance.h"

#include <filesystem>
#include <utility>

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

base::FilePolicy grantsOf(const HostOptions& options) {
  base::FilePolicy files;
  for (const std::string& path : options.readable) files.allowReading(path);
  for (const std::string& path : options.writable) files.allowWriting(path);
  for (const auto& [url, path] : options.urlMap) files.allowReading(path);
  if (!options.root.empty()) files.allowReading(options.root);
  return files;
}

std::shared_ptr<host::ArrayBudget> budgetOf(const Limits& limits) {
  if (limits.arrayBufferBytes == 0) return nullptr;
  return std::make_shared<host::ArrayBudget>(limits.arrayBufferBytes);
}

}  // namespace

Host::Instance::Instance(HostOptions options)
    : options_(std::move(options)),
      diagnostics_([this](const std::string& text) {
        quietFailures_.forget(text);
        write(Stream::Error, "webcl-host: " + text + "\n");
      }),
      files_(grantsOf(options_)),
      sourceFinder_(std::make_shared<base::FilePolicy>(files_)),
      arrayBudget_(budgetOf(options_.limits)),
      engine_({options_.limits.heapBytes, arrayBudget_ ? makeAllocator(arrayBudget_) : nullptr}) {
  const host::Engine::Scope scope(engine_);
  webcl_ = install(engine_.context(), loop_, computeSettings());
  profile_ = runtime().settings().profile.get();
  if (options_.stoppableKernels) stopFlag_ = runtime().stopFlag();
  quietFailures_.watch(realm());
  builtins_ = std::make_unique<host::Builtins>(realm());
  errors_ = std::make_unique<host::ErrorReporter>(
      *builtins_, [this](const ScriptError& error) { fail(error); });
  modules_ = std::make_unique<host::Modules>(*builtins_, *errors_);
  webFeatures_ = std::make_unique<host::WebFeatures>(*webcl_, *builtins_, loop_, diagnostics_);
  show_ = std::make_unique<host::Show>(*builtins_, loop_, runtime(), [this] { ended_ = true; });
  exchange_ = std::make_unique<host::Exchange>(*this, options_.limits, arrayBudget_);
  global_ = exchange_->reference(engine_.context()->Global());
  // Only now, so that the copies which other threads use have no watcher.
  files_.watchReads([this](const std::string& path, base::ByteView& bytes) {
    exchange_->charge(bytes);
    sourceFinder_.noteRead(path, bytes.size);
  });
  defineNatives();
  setEngineCallbacks();
  loop_.setTaskRunner([this](const base::Task& task) { runTask(task); });
  builtins_->load("boot");
  if (arrayBudget_) {
    const v8::Local<v8::Context> context = engine_.context();
    glue::checked(context->Global()->Delete(context, glue::toScript(isolate(), "WebAssembly")));
  }
  if (options_.onFrame) startShow();
  timeLimit_.set(options_.limits.time);
}

Host::Instance::~Instance() {
  const host::Engine::Scope scope(engine_);
  busy_ = true;
  exchange_->loans().recallAll();
  doorbell_.reset();
  loop_.clear();
  show_.reset();
  webFeatures_.reset();
  modules_.reset();
  errors_.reset();
  builtins_.reset();
  if (cutShort_) interrupt();
  timeLimit_.start();
  webcl_.reset();
  timeLimit_.stop();
  // Last, because a function of the application's may hold a Loan, which waits for its transfers.
  exchange_.reset();
}

void Host::Instance::startShow() {
  tools::ShowOptions show;
  show.advises = false;
  show.onFrame = [this](const auto& frame) {
    options_.onFrame({frame.width, frame.height, frame.rgba});
  };
  show_->start(show);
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
  urlMap.reserve(options_.urlMap.size());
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
      .function("failRun",
                [this](const std::string& message) { fail(host::placelessError(message)); })
      .function("surviveErrors", [this] { survivesErrors_ = true; })
      .function("runMicrotasks", [this] { isolate()->PerformMicrotaskCheckpoint(); })
      .method("touchedWebCL", runtime(), &compute::Runtime::touched)
      .method("webclExports", *webcl_, &Installation::exports)
      .function("exit", [this](int32_t code) {
        exitCode_ = code;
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
}

void Host::Instance::write(Stream stream, std::string_view bytes) const {
  if (options_.onOutput) options_.onOutput(stream, bytes);
}

}  // namespace webcl
