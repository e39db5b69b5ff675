#pragma once

#include "cli/command_line.h"
#include "cli/exit_status.h"
#include "cli/picture_files.h"
#include "cli/watchdog.h"
#include "graphics/window_plugin.h"

namespace webcl::cli {

// Takes a run's frames to where the command line wants them: files, a window, or nowhere.
class Screen {
 public:
  // The window's thread uses the host and the watchdog until the process ends.
  Screen(Host& host, PictureOptions options, Watchdog& watchdog)
      : host_(host), options_(std::move(options)), watchdog_(watchdog) {}

  // Before anything runs. Throws std::runtime_error if --window cannot be obeyed.
  Result start();
  // After tools::finishRun(). Says what could not be saved, and returns an exit status.
  int finish();

 private:
  bool savesPictures() const { return !options_.screenshot.empty() || !options_.recording.empty(); }
  void addFiles(tools::ShowOptions& show);
  void addWindow(tools::ShowOptions& show);
  void openWindow();
  tools::FrameSink saving(std::function<void(const graphics::PixelView&)> save);

  Host& host_;
  PictureOptions options_;
  Watchdog& watchdog_;
  std::optional<Recording> recording_;
  graphics::WindowPlugin* window_ = nullptr;
  bool gotPicture_ = false;
  int status_ = kSuccess;
};

}  // namespace webcl::cli
