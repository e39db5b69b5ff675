#include "host/references.h"

namespace webcl::host {

References::Reference::~Reference() {
  const std::lock_guard lock(dropped->mutex);
  dropped->slots.push_back(slot);
  dropped->any = true;
}

Value References::keep(v8::Local<v8::Value> value) {
  sweep();
  return detail::ValueAccess::make(
      value->IsFunction() ? Value::Type::Function : Value::Type::Reference,
      std::make_shared<Reference>(dropped_, slots_.emplace(slots_.end(), isolate_, value)));
}

void References::freeDropped() {
  const std::lock_guard lock(dropped_->mutex);
  for (const Slots::iterator slot : dropped_->slots) slots_.erase(slot);
  dropped_->slots.clear();
  dropped_->any = false;
}

}  // namespace webcl::host
