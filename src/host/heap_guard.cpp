#include "host/heap_guard.h"

#include <v8-statistics.h>

#include <utility>

namespace webcl::host {

HeapGuard::HeapGuard(v8::Isolate* isolate, base::Task onFull)
    : isolate_(isolate), onFull_(std::move(onFull)) {
  isolate_->AddNearHeapLimitCallback(onNearLimit, this);
}

// Newer versions of V8 also call this when an array buffer is refused, with the heap far from full.
// Only once the allocation is over can the two be told apart.
size_t HeapGuard::onNearLimit(void* self, size_t limit, size_t firstLimit) {
  constexpr size_t kLargestObject = size_t{1} << 30;
  auto& guard = *static_cast<HeapGuard*>(self);
  guard.alarmedAt_ = firstLimit;
  guard.isolate_->RequestInterrupt(
      [](v8::Isolate*, void* same) { static_cast<HeapGuard*>(same)->check(); }, self);
  return limit + firstLimit + kLargestObject;
}

void HeapGuard::judge() {
  const size_t limit = std::exchange(alarmedAt_, 0);
  v8::HeapStatistics statistics;
  isolate_->GetHeapStatistics(&statistics);
  // V8 gives up from four fifths on, if collecting frees little.
  if (statistics.used_heap_size() > limit / 4 * 3) return onFull_();
  isolate_->RemoveNearHeapLimitCallback(onNearLimit, limit);
  isolate_->AddNearHeapLimitCallback(onNearLimit, this);
}

}  // namespace webcl::host
