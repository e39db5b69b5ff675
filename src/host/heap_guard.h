#pragma once

#include <v8-isolate.h>

#include "base/inbox.h"

namespace webcl::host {

// V8 aborts when its heap is full. This gives it room to unwind instead, and says when it must.
class HeapGuard {
 public:
  // No script may run once this is destroyed.
  HeapGuard(v8::Isolate* isolate, base::Task onFull);
  HeapGuard(const HeapGuard&) = delete;
  HeapGuard& operator=(const HeapGuard&) = delete;
  ~HeapGuard() { isolate_->RemoveNearHeapLimitCallback(onNearLimit, 0); }

  // For the end of a call, which may come before V8 has interrupted the script for us.
  void check() {
    if (alarmedAt_ != 0) judge();
  }

 private:
  static size_t onNearLimit(void* self, size_t limit, size_t firstLimit);
  void judge();

  v8::Isolate* isolate_;
  base::Task onFull_;
  // The heap's true limit while V8 has been given a higher one, and otherwise 0.
  size_t alarmedAt_ = 0;
};

}  // namespace webcl::host
