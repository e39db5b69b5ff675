#include "cli/screen.h"

#include <thread>

#include "base/text.h"
#include "cli/plugins.h"
#include "cli/terminal.h"

namespace webcl::cli {
namespace {

using Window = PictureOptions::Window;

constexpr double kRecordedFramesPerSecond = 30;
// How long a script may go on once its window is closed.
constexpr std::chrono::seconds kPatience{1};

bool isSet(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && *value != '\0';
}

bool hasDisplay() {
  return isSet("DISPLAY") || isSet("WAYLAND_DISPLAY");
}

graphics::PixelView viewOf(const tools::Frame& frame) {
  return {frame.width, frame.height, frame.rgba};
}

}  // namespace

Result Screen::start() {
  tools::ShowOptions show;
  show.frames = options_.frames;
  show.framesPerSecond = options_.framesPerSecond;
  show.canvas = options_.canvas;
  addFiles(show);
  addWindow(show);
  return tools::startShow(host_, show);
}

void Screen::addFiles(tools::ShowOptions& show) {
  if (!options_.screenshot.empty()) {
    show.onLastFrame = saving(
        [this](const graphics::PixelView& picture) { writePng(options_.screenshot, picture); });
  }
  if (!options_.recording.empty()) {
    const double framesPerSecond = options_.framesPerSecond.value_or(kRecordedFramesPerSecond);
    Recording& recording = recording_.emplace(options_.recording, framesPerSecond);
    show.framesPerSecond = framesPerSecond;
    show.onFrame =
        saving([&recording](const graphics::PixelView& picture) { recording.add(picture); });
  }
}

tools::FrameSink Screen::saving(std::function<void(const graphics::PixelView&)> save) {
  return [this, save = std::move(save), failed = false](const tools::Frame& frame) mutable {
    if (failed) return;
    gotPicture_ = true;
    try {
      const auto delay = watchdog_.delayExit();
      save(viewOf(frame));
    } catch (const std::exception& error) {
      complain(error.what());
      failed = true;
      status_ = kFailure;
      tools::endShow(host_);
    }
  };
}

void Screen::addWindow(tools::ShowOptions& show) {
  if (options_.window == Window::Always) {
    if (!hasDisplay()) throw UsageError("--window needs a display, and DISPLAY is not set");
    openWindow();
    show.alwaysOpensWindow = true;
  } else if (options_.window == Window::Never || savesPictures() || !hasDisplay()) {
    return;
  }
  show.openWindow = [this] {
    try {
      if (window_ == nullptr) openWindow();
    } catch (const std::runtime_error& error) {
      complain(base::concat(error.what(), "; going on without one"));
    }
    return window_ != nullptr;
  };
  show.onLivePicture = [this](const tools::Frame& frame) { window_->showPicture(viewOf(frame)); };
  show.onPanel = [this](graphics::Panel panel) { window_->showPanel(std::move(panel)); };
}

void Screen::openWindow() {
  auto& window = loadPlugin<graphics::WindowPlugin>("window");
  window.open({[&host = host_](graphics::Input input) { tools::sendInput(host, std::move(input)); },
               [&host = host_, &watchdog = watchdog_] {
                 tools::endShow(host);
                 std::this_thread::sleep_for(kPatience);
                 watchdog.stop(kSuccess);
               }});
  window_ = &window;
}

int Screen::finish() {
  if (gotPicture_ || !savesPictures()) return status_;
  const std::string& path = options_.screenshot.empty() ? options_.recording : options_.screenshot;
  complain(base::concat("there is no canvas with a picture",
                        options_.canvas.empty() ? "" : " that matches --canvas", ", so ", path,
                        " is not written"));
  return options_.canvas.empty() ? kFailure : kWrongUsage;
}

}  // namespace webcl::cli
