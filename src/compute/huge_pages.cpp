#include "compute/huge_pages.h"

#include <sys/mman.h>

#include <new>

namespace webcl::compute {

base::ByteView allocateInHugePages(size_t size, size_t offset) {
  const size_t mapped = kHugePage + offset + size;
  void* start = mmap(nullptr, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) throw std::bad_alloc();
  std::shared_ptr<void> owner(start, [mapped](void* all) { munmap(all, mapped); });
  size_t space = mapped;
  std::align(kHugePage, offset + size, start, space);
  // Where the system declines, the pages are small.
  madvise(start, offset + size, MADV_HUGEPAGE);
  return {std::move(owner), static_cast<std::byte*>(start) + offset, size};
}

}  // namespace webcl::compute
