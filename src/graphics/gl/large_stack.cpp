#include "large_stack.h"

#include <sys/mman.h>
#include <ucontext.h>

#include <cstddef>
#include <new>

namespace webcl::graphics::gl {

void callOnLargeStack(void (*function)(unsigned), unsigned name) {
  constexpr size_t kSize = size_t{256} << 20;
  constexpr size_t kGuardSize = size_t{1} << 20;
  void* stack = mmap(nullptr, kSize, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (stack == MAP_FAILED) throw std::bad_alloc();
  mprotect(stack, kGuardSize, PROT_NONE);
  ucontext_t caller{};
  ucontext_t callee{};
  getcontext(&callee);
  callee.uc_stack.ss_sp = stack;
  callee.uc_stack.ss_size = kSize;
  callee.uc_link = &caller;
  makecontext(&callee, reinterpret_cast<void (*)()>(function), 1, name);
  swapcontext(&caller, &callee);
  munmap(stack, kSize);
}

}  // namespace webcl::graphics::gl
