#include "host/show.h"

#include "compute/completions.h"
#include "compute/runtime.h"
#include "host/instance.h"

namespace webcl::glue {

template <>
struct Convert<graphics::PanelItem> {
  static graphics::PanelItem from(const Argument& argument) {
    graphics::PanelItem item;
    const auto read = [&]<class T>(std::string_view name, T& member) {
      const Argument given = argument.member(name);
      if (!given.value->IsUndefined()) member = Convert<T>::from(given);
    };
    item.kind = static_cast<graphics::PanelItem::Kind>(argument.member("kind").toInteger());
    read("control", item.control);
    read("text", item.text);
    read("checked", item.checked);
    read("disabled", item.disabled);
    read("columns", item.columns);
    read("options", item.options);
    read("value", item.value);
    read("minimum", item.minimum);
    read("maximum", item.maximum);
    return item;
  }
};

template <>
struct Convert<graphics::Input> {
  static v8::Local<v8::Value> to(Realm& realm, const graphics::Input& input) {
    return Namespace(realm, host::bareObject(realm.isolate()))
        .constant("type", input.type)
        .constant("x", input.x)
        .constant("y", input.y)
        .constant("button", input.button)
        .constant("value", input.value)
        .constant("control", input.control)
        .constant("text", input.text)
        .constant("key", input.key)
        .constant("code", input.code)
        .constant("keyCode", input.keyCode)
        .constant("repeat", input.repeat)
        .constant("shiftKey", input.shiftKey)
        .constant("ctrlKey", input.ctrlKey)
        .constant("altKey", input.altKey)
        .constant("metaKey", input.metaKey)
        .holder();
  }
};

}  // namespace webcl::glue

namespace webcl::host {
namespace {

void defineSink(glue::Namespace show, std::string_view name, tools::FrameSink sink) {
  if (!sink) return;
  show.function(
      name, [sink = std::move(sink)](int32_t width, int32_t height, const base::ByteView& bytes) {
        if (width <= 0 || height <= 0 || bytes.size != size_t{4} * width * height) {
          throw glue::RangeError("the picture's bytes do not match its size");
        }
        sink({width, height, {bytes.data, bytes.size}});
      });
}

}  // namespace

Show::Show(Builtins& builtins, base::Loop& loop, compute::Runtime& runtime, base::Task endRun)
    : builtins_(builtins),
      realm_(builtins.native().realm()),
      loop_(loop),
      runtime_(runtime),
      endRun_(std::move(endRun)) {
  builtins.native()
      .function("endRun", [this] { endRun_(); })
      .function("isOwedWork", [this] { return loop_.keepAlive().use_count() > 1; })
      .function("watchTasks", [this](v8::Local<v8::Object> watcher) {
        taskWatcher_.Reset(realm_.isolate(), watcher.As<v8::Function>());
        realm_.isolate()->AddBeforeCallEnteredCallback(onScriptEntered);
      });
}

Show::~Show() {
  realm_.isolate()->RemoveBeforeCallEnteredCallback(onScriptEntered);
}

void Show::start(const tools::ShowOptions& options) {
  advises_ = options.advises;
  alwaysOpensWindow_ = options.alwaysOpensWindow;
  glue::Namespace show(realm_, bareObject(realm_.isolate()));
  show.constant("frames", options.frames)
      .constant("framesPerSecond", options.framesPerSecond)
      .constant("advises", options.advises)
      .constant("canvas", options.canvas);
  defineSink(show, "addFrame", options.onFrame);
  defineSink(show, "keepLastFrame", options.onLastFrame);
  defineSink(show, "showPicture", options.onLivePicture);
  if (options.openWindow) {
    show.function("openWindow", options.openWindow)
        .function("showPanel", [onPanel = options.onPanel](std::string title,
                                                           std::vector<graphics::PanelItem> items) {
          onPanel({std::move(title), std::move(items)});
        });
  }
  builtins_.native().constant("show", show.holder());
  // The clocks have to be in place before a script reads them.
  if (options.frames || options.framesPerSecond) builtins_.load("animation");
}

void Show::onScriptEntered(v8::Isolate*) {
  Show& show = Host::Instance::current().show();
  show.ranCallback_ = show.ranCallback_ || show.runtime_.completions().inCallback();
}

void Show::taskEnded() {
  v8::Local<v8::Value> ranCallback = glue::toScript(realm_, std::exchange(ranCallback_, false));
  glue::checked(taskWatcher_.Get(realm_.isolate())
                    ->Call(realm_.context(), v8::Undefined(realm_.isolate()), 1, &ranCallback));
}

void Show::send(graphics::Input input) {
  const std::lock_guard lock(inputMutex_);
  // A slow page must not fall ever further behind the mouse.
  if (input.type == "mousemove" && !inputs_.empty() && inputs_.back().type == input.type) {
    inputs_.back() = std::move(input);
    return;
  }
  inputs_.push_back(std::move(input));
  loop_.inbox()->post([this] { deliverInput(); });
}

void Show::deliverInput() {
  std::unique_lock lock(inputMutex_);
  const graphics::Input input = std::move(inputs_.front());
  inputs_.pop_front();
  lock.unlock();
  builtins_.call("page", "takeInput", input);
}

}  // namespace webcl::host
