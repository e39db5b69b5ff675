#pragma once

#include <functional>

#include "compute/settings.h"
#include "compute/signature.h"

namespace webcl::compute {

class Queue;

// Where one launch notes its first stray access.
class StrayRecord {
 public:
  using Receive = std::function<void(const message::Stray&)>;

  StrayRecord(Driver& driver, cl_context context, Receive receive);

  cl_mem memory() const { return memory_.get(); }
  // Reads it once all that is in the queue has ended. `receive` is called if there was a stray.
  void collect(Queue& queue) const;

 private:
  Handle<cl_mem> memory_;
  Receive receive_;
};

BoundsReport describeStray(const message::Stray& stray, const message::Translation& translation,
                           const Signature& kernel, const std::optional<SourceOrigin>& origin);

}  // namespace webcl::compute
