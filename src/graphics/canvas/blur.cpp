#include "blur.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

namespace webcl::graphics {
namespace {

// Three box filters in a row come within a few percent of a Gaussian.
constexpr int kPasses = 3;

// The mean of 2 * radius + 1 values and a part of each neighbour, so that any variance can be had.
struct BoxFilter {
  explicit BoxFilter(double variance)
      : radius(static_cast<int>((std::sqrt(12 * variance + 1) - 1) / 2)) {
    const double side = 2 * radius + 1;
    edge = side * (variance - radius * (radius + 1) / 3.0) /
           (2 * ((radius + 1.0) * (radius + 1) - variance));
    weight = 1 / (side + 2 * edge);
  }

  int radius;
  float edge;
  float weight;
};

// Lines are filtered side by side, which the compiler can vectorize.
constexpr int kLanes = 16;
using Lanes = std::array<float, kLanes>;

// Both have radius + 1 zeros at each end.
void filter(const BoxFilter& box, const std::vector<Lanes>& from, std::vector<Lanes>& to) {
  const size_t margin = box.radius + 1;
  Lanes sum{};
  for (size_t index = margin; index < 2 * margin; ++index) {
    for (int lane = 0; lane < kLanes; ++lane) sum[lane] += from[index][lane];
  }
  for (size_t index = margin; index + margin < from.size(); ++index) {
    const Lanes before = from[index - margin];
    const Lanes leaving = from[index - margin + 1];
    const Lanes after = from[index + margin];
    for (int lane = 0; lane < kLanes; ++lane) {
      to[index][lane] = (sum[lane] + box.edge * (before[lane] + after[lane])) * box.weight;
      sum[lane] += after[lane] - leaving[lane];
    }
  }
}

struct Axis {
  int length;
  ptrdiff_t step;
};

void blurAlong(uint8_t* values, Axis along, Axis across, const BoxFilter& box) {
  const int margin = box.radius + 1;
  std::vector<Lanes> lines(along.length + 2 * margin);
  std::vector<Lanes> filtered(lines.size());
  for (int first = 0; first < across.length; first += kLanes) {
    const int lanes = std::min(kLanes, across.length - first);
    const auto forEachValue = [&](auto visit) {
      for (int index = 0; index < along.length; ++index) {
        uint8_t* start = values + index * along.step + first * across.step;
        for (int lane = 0; lane < lanes; ++lane) {
          visit(start[lane * across.step], lines[margin + index][lane]);
        }
      }
    };
    forEachValue([](uint8_t value, float& held) { held = value; });
    for (int pass = 0; pass < kPasses; ++pass) {
      filter(box, lines, filtered);
      lines.swap(filtered);
    }
    forEachValue([](uint8_t& value, float held) {
      value = static_cast<uint8_t>(std::clamp(held + 0.5F, 0.0F, 255.0F));
    });
  }
}

}  // namespace

void blur(cairo_surface_t* mask, double deviation) {
  cairo_surface_flush(mask);
  uint8_t* values = cairo_image_surface_get_data(mask);
  if (values == nullptr || !(deviation > 0)) return;
  const Axis x{cairo_image_surface_get_width(mask), 1};
  const Axis y{cairo_image_surface_get_height(mask), cairo_image_surface_get_stride(mask)};
  const BoxFilter box(deviation * deviation / kPasses);
  blurAlong(values, x, y, box);
  blurAlong(values, y, x, box);
  cairo_surface_mark_dirty(mask);
}

}  // namespace webcl::graphics
