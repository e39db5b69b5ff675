#include "webcl/opencl.h"

#include "host/instance.h"

namespace webcl {
namespace {

template <class Handle>
Result adoptHandle(Host& host, Handle handle) {
  Host::Instance& instance = Host::Instance::of(host);
  const auto wrap = [&] {
    // The classes are made on first use.
    instance.installation().exports();
    const Ref<compute::Resource> object = instance.adoptions().adopt(instance.runtime(), handle);
    instance.setValue(instance.exchange().reference(instance.realm().wrap(*object)));
  };
  return instance.enter(wrap, Host::Instance::Nesting::Allowed);
}

}  // namespace

Result adopt(Host& host, cl_context context) {
  return adoptHandle(host, context);
}

Result adopt(Host& host, cl_command_queue queue) {
  return adoptHandle(host, queue);
}

Result adopt(Host& host, cl_mem buffer) {
  return adoptHandle(host, buffer);
}

}  // namespace webcl
