#include "cli/picture_files.h"

#include <fcntl.h>

#include <system_error>

#include "base/text.h"
#include "cli/plugins.h"
#include "cli/terminal.h"

namespace webcl::cli {
namespace {

void require(bool succeeded, const std::string& path) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), "cannot write " + path);
}

base::Descriptor create(const std::string& path) {
  constexpr mode_t kAnyone = 0666;
  base::Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, kAnyone));
  require(static_cast<bool>(file), path);
  return file;
}

}  // namespace

void writePng(const std::string& path, const graphics::PixelView& picture) {
  const std::vector<std::byte> bytes =
      loadPlugin<graphics::CanvasPlugin>("canvas").encodePng(picture);
  require(base::writeAll(create(path).get(), bytes), path);
}

Recording::Recording(std::string path, double framesPerSecond)
    : path_(std::move(path)), numbered_(NumberedPath::parse(path_)) {
  if (numbered_) return;
  gif_ = loadPlugin<graphics::RecorderPlugin>("recorder").startGif(framesPerSecond);
  constexpr int kFastest = graphics::GifEncoder::kMaxFramesPerSecond;
  if (framesPerSecond > kFastest) {
    complain(base::concat("a GIF plays at most ", kFastest, " frames a second, so ", path_,
                          " will be in slow motion"));
  }
}

void Recording::add(const graphics::PixelView& picture) {
  if (numbered_) return writePng(numbered_->at(++count_), picture);
  const std::vector<std::byte> bytes = gif_->add(picture);
  if (!file_) file_ = create(path_);
  require(base::writeAll(file_.get(), bytes) && lseek(file_.get(), -1, SEEK_CUR) >= 0, path_);
}

}  // namespace webcl::cli
