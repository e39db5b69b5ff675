// The Node addon: webcl::install on Node's own V8 and loop, once in each thread that loads it.
// lib/addon.ts is its only caller.

#include <node.h>
#include <uv.h>

#include <cstdio>
#include <cstdlib>

#include "base/file_policy.h"
#include "compute/runtime.h"
#include "node/grace.h"
#include "web/library.h"
#include "webcl/install.h"

namespace webcl::addon {
namespace {

void printNote(const std::string& text) {
  std::fprintf(stderr, "webcl: %s\n", text.c_str());
}

compute::Settings readSettings(v8::Isolate* isolate, v8::Local<v8::Object> given) {
  const auto flag = [&](std::string_view name) {
    return glue::getProperty(isolate, given, name)->IsTrue();
  };
  const auto text = [&](std::string_view name) {
    return glue::toText(isolate, glue::getProperty(isolate, given, name));
  };
  compute::Settings settings;
  settings.device = text("device");
  settings.buildOptions = text("buildOptions");
  settings.strict = flag("strict");
  settings.trusted = flag("trusted");
  settings.reportBounds = flag("reportBounds");
  settings.noTune = flag("noTune");
  settings.onNote = printNote;
  settings.onBoundsReport = [](const compute::BoundsReport& report) { printNote(report.format()); };
  // A kernel includes from where it could under webcl-host, as its source may be a stranger's.
  const auto files = std::make_shared<base::FilePolicy>();
  files->allowReading(".");
  files->allowReading(text("programFolder"));
  settings.files = files;
  settings.programFolder = [folder = text("programFolder")] { return folder; };
  return settings;
}

class Guest : public std::enable_shared_from_this<Guest> {
 public:
  Guest(v8::Local<v8::Context> context, compute::Settings settings)
      : isolate_(v8::Isolate::GetCurrent()),
        loop_(node::GetCurrentEventLoop(isolate_)),
        webcl_(install(context, loop_, std::move(settings))),
        services_{webcl_->realm(), loop_, diagnostics_, webcl_->runtime(), {}} {
    loop_.setTaskRunner([this](const base::Task& task) { runTask(task); });
  }

  ~Guest() {
    const v8::HandleScope handles(isolate_);
    loop_.clear();
    if (graceIsSpent_) loop_.inbox()->interrupt();
    finishWithinGrace(*loop_.inbox(), [this] { webcl_.reset(); });
  }

  void defineExports(v8::Local<v8::Object> exports) {
    glue::Namespace(webcl_->realm(), exports)
        .constant("model", webcl_->exports())
        .method("note", diagnostics_, &base::Diagnostics::note)
        .function("defineLibrary",
                  [this](v8::Local<v8::Value> holder) {
                    web::defineLibrary({webcl_->realm(), holder.As<v8::Object>()}, services_);
                  })
        .function("prepareExit", [this] { prepareExit(); });
  }

 private:
  // exit() runs the newest destructors first, and a compiler at work adds to them, so the wait
  // cannot be left to a handler. The script's own exit listeners follow, and may block.
  void prepareExit() {
    compute::Runtime& runtime = webcl_->runtime();
    finishWithinGrace(*loop_.inbox(), [&] {
      runtime.completions().awaitBackground();
      runtime.drain();
    });
    graceIsSpent_ = loop_.inbox()->interrupted();
    loop_.inbox()->resume();
    if (!graceIsSpent_) shutDownAtExit();
  }

  // process.exit() and an uncaught error skip the cleanup hooks. Registered this late, the handler
  // runs after the script's own, and before the driver's destructors.
  void shutDownAtExit() {
    static std::weak_ptr<Guest> exiting;
    exiting = weak_from_this();
    std::atexit([] {
      if (const std::shared_ptr<Guest> self = exiting.lock()) {
        const v8::HandleScope handles(self->isolate_);
        finishWithinGrace(*self->loop_.inbox(), [&] { self->webcl_->runtime().shutDown(); });
      }
    });
  }

  void runTask(const base::Task& task) {
    const v8::HandleScope handles(isolate_);
    const v8::Local<v8::Context> context = webcl_->realm().context();
    const v8::Context::Scope entered(context);
    // It makes an error an uncaughtException, and runs process.nextTick and the microtasks after.
    const node::CallbackScope callback(isolate_, context->Global(), {0, 0});
    webcl_->realm().guard(task);
  }

  v8::Isolate* isolate_;
  base::Loop loop_;
  base::Diagnostics diagnostics_{printNote};
  std::unique_ptr<Installation> webcl_;
  web::Services services_;
  bool graceIsSpent_ = false;
};

// Destroys a guest when its thread ends. Node closes the loop next, and aborts if it has handles,
// so this holds it up until one more handle has closed along with the guest's.
class Farewell {
 public:
  static void arrange(v8::Isolate* isolate, std::shared_ptr<Guest> guest) {
    auto* self = new Farewell;
    self->guest_ = std::move(guest);
    self->loop_ = node::GetCurrentEventLoop(isolate);
    self->hook_ = node::AddEnvironmentCleanupHook(isolate, begin, self);
  }

 private:
  static void begin(void* data, void (*done)(void*), void* doneData) {
    auto* self = static_cast<Farewell*>(data);
    self->guest_.reset();
    self->done_ = [done, doneData] { done(doneData); };
    uv_idle_init(self->loop_, &self->last_);
    self->last_.data = self;
    uv_close(reinterpret_cast<uv_handle_t*>(&self->last_), [](uv_handle_t* handle) {
      const std::unique_ptr<Farewell> ended(static_cast<Farewell*>(handle->data));
      ended->done_();
    });
  }

  std::shared_ptr<Guest> guest_;
  uv_loop_t* loop_ = nullptr;
  node::AsyncCleanupHookHandle hook_;
  uv_idle_t last_{};
  base::Task done_;
};

}  // namespace
}  // namespace webcl::addon

// `exports` comes with the settings in it.
extern "C" NODE_MODULE_EXPORT void NODE_MODULE_INITIALIZER(v8::Local<v8::Object> exports,
                                                           v8::Local<v8::Value> /*module*/,
                                                           v8::Local<v8::Context> context) {
  using namespace webcl;
  v8::Isolate* isolate = v8::Isolate::GetCurrent();
  try {
    const auto guest =
        std::make_shared<addon::Guest>(context, addon::readSettings(isolate, exports));
    addon::Farewell::arrange(isolate, guest);
    guest->defineExports(exports);
  } catch (const glue::Pending&) {
    // V8 has the exception.
  } catch (const std::exception& error) {
    isolate->ThrowException(v8::Exception::Error(glue::toScript(isolate, error.what())));
  }
}
