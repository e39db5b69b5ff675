#include "base/byte_view.h"

#include <cstdlib>
#include <new>

namespace webcl::base {

ByteView allocateZeroed(size_t size, size_t alignment) {
  size_t space = size + alignment;
  void* start = space < size ? nullptr : std::calloc(space, 1);
  if (start == nullptr) throw std::bad_alloc();
  std::shared_ptr<void> owner(start, std::free);
  std::align(alignment, size, start, space);
  return {std::move(owner), static_cast<std::byte*>(start), size};
}

}  // namespace webcl::base
