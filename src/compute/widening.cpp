#include "compute/widening.h"

#include <algorithm>
#include <cstring>

namespace webcl::compute {
namespace {

constexpr size_t kWideChannels = 4;
constexpr int kZero = -1;
constexpr int kOne = -2;

// What a kernel reads as red, green, blue and alpha: a channel of the script's pixel, or a
// constant.
struct Spread {
  cl_channel_order order;
  std::array<int, kWideChannels> sources;
};

constexpr Spread kSpreads[] = {
    {CL_R, {0, kZero, kZero, kOne}}, {CL_A, {kZero, kZero, kZero, 0}},
    {CL_RG, {0, 1, kZero, kOne}},    {CL_RA, {0, kZero, kZero, 1}},
    {CL_INTENSITY, {0, 0, 0, 0}},    {CL_LUMINANCE, {0, 0, 0, kOne}},
    {CL_BGRA, {2, 1, 0, 3}},         {CL_ARGB, {1, 2, 3, 0}},
};

const Spread* spreadOf(cl_channel_order order) {
  const auto* found = std::find_if(std::begin(kSpreads), std::end(kSpreads),
                                   [&](const Spread& spread) { return spread.order == order; });
  return found == std::end(kSpreads) ? nullptr : found;
}

uint32_t bitsOfOne(cl_channel_type type) {
  switch (type) {  // clang-format off
    case CL_SNORM_INT8: return INT8_MAX;
    case CL_UNORM_INT8: return UINT8_MAX;
    case CL_SNORM_INT16: return INT16_MAX;
    case CL_UNORM_INT16: return UINT16_MAX;
    case CL_HALF_FLOAT: return 0x3C00;
    case CL_FLOAT: return 0x3F800000;
    default: return 1;
  }  // clang-format on
}

// The two shapes of a pixel. Sizes are in bytes.
struct Pixel {
  explicit Pixel(const cl_image_format& format)
      : sources(spreadOf(format.image_channel_order)->sources),
        narrow(pixelSize(format)),
        wide(pixelSize({CL_RGBA, format.image_channel_data_type})),
        channel(wide / kWideChannels) {
    const uint32_t one = bitsOfOne(format.image_channel_data_type);
    if (sources.back() == kOne) std::memcpy(&blank[wide - channel], &one, channel);
  }

  std::array<int, kWideChannels> sources;
  size_t narrow;
  size_t wide;
  size_t channel;
  // The wide pixel for a narrow one of zeros.
  std::array<std::byte, kWideChannels * sizeof(uint32_t)> blank{};
};

// The buffers through which a box passes, and the commands that move it on, in order.
class Passage {
 public:
  using Step = std::function<void(const Submission&)>;

  Passage(const Image& image, const ImageBox& box)
      : pixel(image.format()),
        count(volumeOf(box.region)),
        narrow(allocate(image, pixel.narrow)),
        wide(allocate(image, pixel.wide)) {}

  void add(Step step) { steps_.push_back(std::move(step)); }

  // Each pixel is a row of the rectangle.
  void addChannelCopy(size_t wideChannel, bool widens) {
    struct Side {
      Handle<cl_mem> buffer;
      Triple origin;
      size_t pitch;
    };
    Side from{narrow, {pixel.sources[wideChannel] * pixel.channel, 0, 0}, pixel.narrow};
    Side to{wide, {wideChannel * pixel.channel, 0, 0}, pixel.wide};
    if (!widens) std::swap(from, to);
    add([from, to, region = Triple{pixel.channel, count, 1}](const Submission& submit) {
      submit(submit.driver.clEnqueueCopyBufferRect, from.buffer.get(), to.buffer.get(),
             from.origin.data(), to.origin.data(), region.data(), from.pitch, 0, to.pitch, 0);
    });
  }

  Submit asOneCommand() const {
    return [steps = steps_](const Submission& submit) {
      submitInParts(submit, steps.size(),
                    [&](const Submission& part, uint64_t index) { steps[index](part); });
    };
  }

  const Pixel pixel;
  const size_t count;
  const Handle<cl_mem> narrow;
  const Handle<cl_mem> wide;

 private:
  // With a pixel to spare, for drivers that want the gap after the last row in bounds.
  Handle<cl_mem> allocate(const Image& image, size_t pixelBytes) const {
    Driver& driver = image.runtime().driver();
    return driver.create(driver.clCreateBuffer, image.context().handle().get(), CL_MEM_READ_WRITE,
                         (count + 1) * pixelBytes, nullptr);
  }

  std::vector<Step> steps_;
};

}  // namespace

std::optional<cl_image_format> widerFormat(const cl_image_format& format) {
  if (spreadOf(format.image_channel_order) == nullptr) return std::nullopt;
  return cl_image_format{CL_RGBA, format.image_channel_data_type};
}

base::ByteView widenedContents(const cl_image_format& format, const Layout& layout,
                               const std::byte* pixels) {
  const Pixel pixel(format);
  const size_t width = layout.region[0] / pixel.narrow;
  const size_t rows = layout.region[1] * layout.region[2];
  base::ByteView contents = base::allocateZeroed(width * rows * pixel.wide);
  std::byte* target = contents.data;
  for (size_t row = 0; row < rows; ++row) {
    const uint64_t rowStart = layout.rowStart(row);
    for (size_t column = 0; column < width; ++column, target += pixel.wide) {
      std::memcpy(target, pixel.blank.data(), pixel.wide);
      for (size_t index = 0; pixels != nullptr && index < kWideChannels; ++index) {
        if (pixel.sources[index] < 0) continue;
        const size_t source =
            rowStart + column * pixel.narrow + pixel.sources[index] * pixel.channel;
        std::memcpy(target + index * pixel.channel, pixels + source, pixel.channel);
      }
    }
  }
  return contents;
}

Submit readWidened(const Image& image, const ImageBox& box, MovePixels take) {
  Passage passage(image, box);
  passage.add([box, from = image.handle(), to = passage.wide](const Submission& submit) {
    submit(submit.driver.clEnqueueCopyImageToBuffer, from.get(), to.get(), box.origin.data(),
           box.region.data(), 0);
  });
  const auto& sources = passage.pixel.sources;
  for (size_t index = 0; index < kWideChannels; ++index) {
    const bool repeats = index > 0 && sources[index] == sources[0];
    if (sources[index] >= 0 && !repeats) passage.addChannelCopy(index, false);
  }
  passage.add([take = std::move(take), from = passage.narrow](const Submission& submit) {
    take(submit, from.get());
  });
  return passage.asOneCommand();
}

Submit writeWidened(const Image& image, const ImageBox& box, MovePixels give) {
  Passage passage(image, box);
  passage.add([give = std::move(give), to = passage.narrow](const Submission& submit) {
    give(submit, to.get());
  });
  passage.add(
      [pixel = passage.pixel, count = passage.count, to = passage.wide](const Submission& submit) {
        submit(submit.driver.clEnqueueFillBuffer, to.get(), pixel.blank.data(), pixel.wide, 0,
               count * pixel.wide);
      });
  for (size_t index = 0; index < kWideChannels; ++index) {
    if (passage.pixel.sources[index] >= 0) passage.addChannelCopy(index, true);
  }
  passage.add([box, from = passage.wide, to = image.handle()](const Submission& submit) {
    submit(submit.driver.clEnqueueCopyBufferToImage, from.get(), to.get(), 0, box.origin.data(),
           box.region.data());
  });
  return passage.asOneCommand();
}

}  // namespace webcl::compute
