#pragma once

#include <v8-array-buffer.h>

#include <atomic>
#include <memory>

namespace webcl::host {

// Counts the bytes of a host's array buffers against a limit. Any thread may give some back.
class ArrayBudget {
 public:
  explicit ArrayBudget(uint64_t limit) : limit_(limit) {}

  uint64_t limit() const { return limit_; }
  // False if they do not fit.
  bool take(size_t bytes);
  void giveBack(size_t bytes) { used_ -= bytes; }

 private:
  uint64_t limit_;
  std::atomic<uint64_t> used_ = 0;
};

std::unique_ptr<v8::ArrayBuffer::Allocator> makeAllocator(std::shared_ptr<ArrayBudget> budget);

}  // namespace webcl::host
