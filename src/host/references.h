#pragma once

#include <atomic>
#include <list>
#include <mutex>

#include "glue/values.h"
#include "host/value_access.h"

namespace webcl::host {

// The script's values that the application holds. A Value may die on any thread, or after the host,
// so it only leaves a note, and the host frees the handle later.
class References {
 public:
  explicit References(v8::Isolate* isolate) : isolate_(isolate) {}

  Value keep(v8::Local<v8::Value> value);

  // Valid until the next sweep(). Throws TypeError for another host's value.
  const v8::Global<v8::Value>& handleOf(const Value& value) const {
    const auto& reference = detail::ValueAccess::data<Reference>(value);
    if (reference.dropped != dropped_) throw glue::TypeError("the value belongs to another host");
    return *reference.slot;
  }

  void sweep() {
    if (dropped_->any.load(std::memory_order_relaxed)) freeDropped();
  }

 private:
  using Slots = std::list<v8::Global<v8::Value>>;

  struct Dropped {
    std::mutex mutex;
    std::vector<Slots::iterator> slots;
    std::atomic<bool> any = false;
  };

  struct Reference {
    Reference(std::shared_ptr<Dropped> notes, Slots::iterator position)
        : dropped(std::move(notes)), slot(position) {}
    Reference(const Reference&) = delete;
    Reference& operator=(const Reference&) = delete;
    ~Reference();

    std::shared_ptr<Dropped> dropped;
    Slots::iterator slot;
  };

  void freeDropped();

  v8::Isolate* isolate_;
  Slots slots_;
  std::shared_ptr<Dropped> dropped_ = std::make_shared<Dropped>();
};

}  // namespace webcl::host
