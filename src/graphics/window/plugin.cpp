#include <future>
#include <mutex>
#include <thread>
#include <utility>

#include "base/companions.h"
#include "graphics/window/lost_window.h"
#include "graphics/window/window.h"

namespace webcl::graphics {
namespace {

// Passes the latest picture and panel to the window's thread.
class ThreadedWindow final : public WindowPlugin {
 public:
  void open(Listener listener) override {
    std::promise<void> opening;
    std::future<void> opened = opening.get_future();
    std::thread(&ThreadedWindow::run, this, std::move(listener), std::move(opening)).detach();
    opened.get();
  }

  void showPicture(const PixelView& picture) override {
    const std::lock_guard lock(mutex_);
    bytes_.assign(picture.rgba.begin(), picture.rgba.end());
    picture_ = {picture.width, picture.height, bytes_};
    ++newPictures_;
  }

  void showPanel(Panel panel) override {
    const std::lock_guard lock(mutex_);
    panel_ = std::move(panel);
  }

 private:
  void run(const Listener& listener, std::promise<void> opening) {
    std::optional<Window> window;
    try {
      window.emplace(listener.onInput);
    } catch (const std::exception&) {
      return opening.set_exception(std::current_exception());
    }
    handleLostWindow(listener.onClosed);
    opening.set_value();
    std::vector<std::byte> bytes;
    do {
      std::unique_lock lock(mutex_);
      const std::optional<PixelView> picture = std::exchange(picture_, std::nullopt);
      std::optional<Panel> panel = std::exchange(panel_, std::nullopt);
      const int count = std::exchange(newPictures_, 0);
      if (picture) bytes.swap(bytes_);
      lock.unlock();
      if (picture) window->setPicture(*picture, count);
      if (panel) window->setPanel(std::move(*panel));
    } while (window->update());
    listener.onClosed();
  }

  std::mutex mutex_;
  std::vector<std::byte> bytes_;
  std::optional<PixelView> picture_;  // in bytes_
  int newPictures_ = 0;
  std::optional<Panel> panel_;
};

}  // namespace
}  // namespace webcl::graphics

WEBCL_PLUGIN(webcl::graphics::WindowPlugin, webcl::graphics::ThreadedWindow)
