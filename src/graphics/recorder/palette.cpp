#include "graphics/recorder/palette.h"

#include <algorithm>
#include <climits>
#include <cmath>
#include <random>
#include <unordered_set>

namespace webcl::graphics {
namespace {

constexpr size_t kGreen = 1;
constexpr int kAnswerBits = 16;
constexpr size_t kMaxSamples = 1 << 16;

uint32_t keyOf(Colour colour) {
  return colour[0] << 16 | colour[1] << 8 | colour[2];
}

// Stops when it has more than `most`.
std::vector<Colour> distinctColours(std::span<const Colour> pixels, size_t most) {
  std::unordered_set<uint32_t> seen;
  std::vector<Colour> colours;
  for (size_t index = 0; index < pixels.size() && colours.size() <= most; ++index) {
    const bool repeats = index > 0 && pixels[index] == pixels[index - 1];
    if (!repeats && seen.insert(keyOf(pixels[index])).second) colours.push_back(pixels[index]);
  }
  return colours;
}

// A group of colours, and the channel in which they differ most.
struct Box {
  std::span<Colour> colours;
  std::array<double, 3> mean{};
  size_t channel = 0;
  double squaredError = 0;

  explicit Box(std::span<Colour> members) : colours(members) {
    std::array<uint64_t, 3> sums{};
    std::array<uint64_t, 3> squares{};
    for (const Colour& colour : colours) {
      for (size_t at = 0; at < 3; ++at) {
        sums[at] += colour[at];
        squares[at] += colour[at] * colour[at];
      }
    }
    for (size_t at = 0; at < 3; ++at) {
      mean[at] = static_cast<double>(sums[at]) / colours.size();
      const double error = squares[at] - mean[at] * sums[at];
      if (error <= squaredError) continue;
      squaredError = error;
      channel = at;
    }
  }
};

// Halves the box with the greatest error at its mean, again and again.
std::vector<Colour> splitInto(std::vector<Colour> samples, size_t size) {
  std::vector<Box> boxes{Box(samples)};
  while (boxes.size() < size) {
    Box& worst = *std::max_element(boxes.begin(), boxes.end(), [](const Box& a, const Box& b) {
      return a.squaredError < b.squaredError;
    });
    const std::span<Colour> all = worst.colours;
    const auto middle = std::partition(all.begin(), all.end(), [&](const Colour& colour) {
      return colour[worst.channel] <= worst.mean[worst.channel];
    });
    if (middle == all.end()) break;
    worst = Box({all.begin(), middle});
    boxes.emplace_back(std::span(middle, all.end()));
  }
  std::vector<Colour> means(boxes.size());
  for (size_t index = 0; index < boxes.size(); ++index) {
    for (size_t at = 0; at < 3; ++at) means[index][at] = std::lround(boxes[index].mean[at]);
  }
  return means;
}

// At uneven distances, so that no pattern of the picture can hide between the samples.
std::vector<Colour> sample(std::span<const Colour> pixels) {
  const size_t stride = pixels.size() / kMaxSamples + 1;
  std::minstd_rand random(pixels.size());  // repeatable, as a recording is
  std::vector<Colour> samples;
  for (size_t start = 0; start < pixels.size(); start += stride) {
    samples.push_back(pixels[std::min(start + random() % stride, pixels.size() - 1)]);
  }
  return samples;
}

}  // namespace

Palette::Palette(std::span<const Colour> pixels, size_t size)
    : colours_(distinctColours(pixels, size)),
      exact_(colours_.size() <= size),
      answers_(1 << kAnswerBits) {
  if (!exact_) colours_ = splitInto(sample(pixels), size);
  std::sort(colours_.begin(), colours_.end(),
            [](const Colour& a, const Colour& b) { return a[kGreen] < b[kGreen]; });
}

uint8_t Palette::nearest(Colour colour) {
  constexpr uint32_t kGoldenRatio = 0x9e3779b1;
  const uint32_t key = keyOf(colour);
  Answer& answer = answers_[key * kGoldenRatio >> (32 - kAnswerBits)];
  if (answer.key != key) answer = {key, search(colour)};
  return answer.index;
}

// Looks both ways from the same green, until green alone is further off than the best so far.
uint8_t Palette::search(Colour colour) const {
  const int count = static_cast<int>(colours_.size());
  const int start =
      std::partition_point(colours_.begin(), colours_.end(),
                           [&](const Colour& other) { return other[kGreen] < colour[kGreen]; }) -
      colours_.begin();
  int best = 0;
  int least = INT_MAX;
  for (const int step : {1, -1}) {
    for (int index = step > 0 ? start : start - 1; index >= 0 && index < count; index += step) {
      const auto squared = [&](size_t at) {
        const int difference = colours_[index][at] - colour[at];
        return difference * difference;
      };
      if (squared(kGreen) >= least) break;
      const int distance = squared(0) + squared(1) + squared(2);
      if (distance >= least) continue;
      least = distance;
      best = index;
    }
  }
  return best;
}

}  // namespace webcl::graphics
