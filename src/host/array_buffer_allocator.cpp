#include "host/array_buffer_allocator.h"

#include <cstdlib>

namespace webcl::host {
namespace {

// V8 moves arrays up to this size out of its heap when it likes, and aborts if it cannot. Each
// costs the heap more than that, so the heap's limit bounds them.
constexpr size_t kAlwaysGranted = 64;

class LimitedAllocator final : public v8::ArrayBuffer::Allocator {
 public:
  explicit LimitedAllocator(std::shared_ptr<ArrayBudget> budget) : budget_(std::move(budget)) {}

  void* Allocate(size_t length) override {
    if (!budget_->take(length)) return nullptr;
    void* data = std::calloc(length, 1);
    if (data == nullptr) budget_->giveBack(length);
    return data;
  }
  void* AllocateUninitialized(size_t length) override { return Allocate(length); }
  void Free(void* data, size_t length) override {
    std::free(data);
    budget_->giveBack(length);
  }

 private:
  std::shared_ptr<ArrayBudget> budget_;
};

}  // namespace

bool ArrayBudget::take(size_t bytes) {
  const uint64_t before = used_.fetch_add(bytes);
  if (bytes <= kAlwaysGranted || before + bytes <= limit_) return true;
  giveBack(bytes);
  return false;
}

std::unique_ptr<v8::ArrayBuffer::Allocator> makeAllocator(std::shared_ptr<ArrayBudget> budget) {
  return std::make_unique<LimitedAllocator>(std::move(budget));
}

}  // namespace webcl::host
