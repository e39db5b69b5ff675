#include <gif_lib.h>

#include <cmath>
#include <stdexcept>
#include <utility>

#include "base/companions.h"
#include "base/text.h"
#include "graphics/recorder/patch.h"
#include "graphics/recorder_plugin.h"

namespace webcl::graphics {
namespace {

constexpr std::byte kTrailer{';'};

[[noreturn]] void fail(int code) {
  const char* cause = GifErrorString(code);
  throw std::runtime_error(base::concat("cannot make the GIF: ", cause != nullptr ? cause : "?"));
}

class GiflibEncoder final : public GifEncoder {
 public:
  explicit GiflibEncoder(double framesPerSecond)
      : hundredthsPerFrame_(100 / std::min<double>(framesPerSecond, kMaxFramesPerSecond)) {
    int error = 0;
    file_ = EGifOpen(this, append, &error);
    if (file_ == nullptr) fail(error);
  }
  GiflibEncoder(const GiflibEncoder&) = delete;
  GiflibEncoder& operator=(const GiflibEncoder&) = delete;
  ~GiflibEncoder() override { EGifCloseFile(file_, nullptr); }

  std::vector<std::byte> add(const PixelView& picture) override {
    if (count_ == 0) putHeader(picture.width, picture.height);
    OpaquePicture current = flatten(picture, file_->SWidth, file_->SHeight);
    Patch patch = patchBetween(previous_, current);
    putTiming(patch);
    putImage(patch);
    previous_ = std::move(current);
    ++count_;
    bytes_.push_back(kTrailer);
    return std::exchange(bytes_, {});
  }

 private:
  static int append(GifFileType* file, const GifByteType* data, int size) noexcept try {
    const auto more = std::as_bytes(std::span(data, size));
    std::vector<std::byte>& bytes = static_cast<GiflibEncoder*>(file->UserData)->bytes_;
    bytes.insert(bytes.end(), more.begin(), more.end());
    return size;
  } catch (const std::bad_alloc&) {
    return 0;
  }

  void check(int status) const {
    if (status != GIF_OK) fail(file_->Error);
  }

  void putHeader(int width, int height) {
    constexpr std::string_view kLooping = "NETSCAPE2.0";
    constexpr std::array<uint8_t, 3> kForEver{1, 0, 0};
    EGifSetGifVersion(file_, true);
    check(EGifPutScreenDesc(file_, width, height, 8, 0, nullptr));
    check(EGifPutExtensionLeader(file_, APPLICATION_EXT_FUNC_CODE));
    check(EGifPutExtensionBlock(file_, kLooping.size(), kLooping.data()));
    check(EGifPutExtensionBlock(file_, kForEver.size(), kForEver.data()));
    check(EGifPutExtensionTrailer(file_));
  }

  // Delays are whole hundredths of a second, and are rounded so that the error does not add up.
  void putTiming(const Patch& patch) {
    const int delay = std::llround((count_ + 1) * hundredthsPerFrame_) -
                      std::llround(count_ * hundredthsPerFrame_);
    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, delay,
                                       count_ == 0 ? NO_TRANSPARENT_COLOR : patch.unchanged()};
    std::array<GifByteType, 4> block{};
    const int size = EGifGCBToExtension(&control, block.data());
    check(EGifPutExtension(file_, GRAPHICS_EXT_FUNC_CODE, size, block.data()));
  }

  void putImage(Patch& patch) {
    std::vector<GifColorType> colours;
    colours.reserve(patch.colours.size());
    for (const auto& [red, green, blue] : patch.colours) colours.push_back({red, green, blue});
    const int bits = GifBitSize(patch.unchanged() + 1);
    colours.resize(1 << bits);
    const ColorMapObject map{1 << bits, bits, false, colours.data()};
    check(EGifPutImageDesc(file_, patch.left, patch.top, patch.width, patch.height, false, &map));
    check(EGifPutLine(file_, patch.indices.data(), patch.indices.size()));
  }

  double hundredthsPerFrame_;
  std::vector<std::byte> bytes_;
  GifFileType* file_ = nullptr;
  OpaquePicture previous_;
  uint64_t count_ = 0;
};

class Recorder final : public RecorderPlugin {
 public:
  std::unique_ptr<GifEncoder> startGif(double framesPerSecond) const override {
    return std::make_unique<GiflibEncoder>(framesPerSecond);
  }
};

}  // namespace
}  // namespace webcl::graphics

WEBCL_PLUGIN(webcl::graphics::RecorderPlugin, webcl::graphics::Recorder)
