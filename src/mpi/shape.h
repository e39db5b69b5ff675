#pragma once

#include <array>
#include <string>

#include "base/byte_view.h"

namespace webcl::mpi {

// What both ends of a transfer must agree on. It travels as its bytes, so it has no padding.
struct Shape {
  uint64_t bytes = 0;
  base::Element element = base::Element::Raw;
  // Tells one struct from another, and is empty for numbers.
  std::array<char, 55> structName{};

  static Shape of(const base::ByteView& data, std::string_view structName);

  bool operator==(const Shape&) const = default;
  // Such as "a Float32Array of 16".
  std::string describe() const;
  // Such as "Float32Array".
  std::string typeName() const;
};

}  // namespace webcl::mpi
