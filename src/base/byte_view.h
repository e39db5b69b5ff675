#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>

namespace webcl::base {

// What a typed array holds. `Raw` is a DataView, or any other untyped block.
enum class Element : uint8_t {
  Raw,
  Int8,
  Uint8,
  Int16,
  Uint16,
  Int32,
  Uint32,
  Int64,
  Uint64,
  Float16,
  Float32,
  Float64,
};

struct ElementTraits {
  size_t size;
  std::string_view arrayName;
};

constexpr ElementTraits traitsOf(Element element) {
  constexpr std::array<ElementTraits, 12> kTraits{{
      {1, "DataView"},
      {1, "Int8Array"},
      {1, "Uint8Array"},
      {2, "Int16Array"},
      {2, "Uint16Array"},
      {4, "Int32Array"},
      {4, "Uint32Array"},
      {8, "BigInt64Array"},
      {8, "BigUint64Array"},
      {2, "Float16Array"},
      {4, "Float32Array"},
      {8, "Float64Array"},
  }};
  return kTraits[static_cast<size_t>(element)];
}

// A script's memory. It stays valid while `owner` is held, whatever the script does next.
struct ByteView {
  std::shared_ptr<void> owner;
  std::byte* data = nullptr;
  size_t size = 0;
  Element element = Element::Raw;

  size_t length() const { return size / traitsOf(element).size; }
};

// Zeroed bytes whose start is a multiple of `alignment`; large blocks cost nothing until touched.
// Throws std::bad_alloc.
ByteView allocateZeroed(size_t size, size_t alignment = alignof(std::max_align_t));

}  // namespace webcl::base
