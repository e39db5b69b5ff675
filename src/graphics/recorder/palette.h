#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace webcl::graphics {

using Colour = std::array<uint8_t, 3>;

// A few colours that stand for many.
class Palette {
 public:
  // If the pixels have no more colours than `size`, the palette has exactly those.
  Palette(std::span<const Colour> pixels, size_t size);

  const std::vector<Colour>& colours() const { return colours_; }
  bool isExact() const { return exact_; }
  uint8_t nearest(Colour colour);

 private:
  struct Answer {
    uint32_t key = UINT32_MAX;
    uint8_t index = 0;
  };

  uint8_t search(Colour colour) const;

  std::vector<Colour> colours_;  // by rising green
  bool exact_ = false;
  std::vector<Answer> answers_;
};

}  // namespace webcl::graphics
