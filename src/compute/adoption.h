#pragma once

#include <unordered_map>

#include "compute/driver.h"
#include "compute/resource.h"

namespace webcl::compute {

class Runtime;

// Stands WebCL objects in front of OpenCL objects that the application made. A handle has one such
// object at a time, which holds a reference of its own. Failures throw Error.
class Adoptions {
 public:
  Ref<Resource> adopt(Runtime& runtime, cl_context handle);
  Ref<Resource> adopt(Runtime& runtime, cl_command_queue handle);
  Ref<Resource> adopt(Runtime& runtime, cl_mem handle);

 private:
  template <class Make>
  Ref<Resource> findOrMake(const void* handle, const Make& make);

  std::unordered_map<const void*, std::weak_ptr<Resource>> adopted_;
  size_t sizeAfterPruning_ = 0;
};

}  // namespace webcl::compute
