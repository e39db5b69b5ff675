#include "web/library.h"

#include "compute/blas.h"
#include "compute/kernel.h"
#include "glue/lent_mark.h"
#include "webcl/conversions.h"

namespace webcl::web {
namespace {

// ArrayBuffer.prototype.transfer, which V8 10.2 lacks.
v8::Local<v8::Value> transfer(v8::Isolate* isolate, v8::Local<v8::Value> value) {
  if (!value->IsArrayBuffer() || !value.As<v8::ArrayBuffer>()->IsDetachable()) {
    throw glue::TypeError("only an ordinary ArrayBuffer can be detached");
  }
  const auto buffer = value.As<v8::ArrayBuffer>();
  if (glue::isLent(isolate, buffer)) {
    throw glue::TypeError("memory that the application lent cannot be detached");
  }
  const std::shared_ptr<v8::BackingStore> store = buffer->GetBackingStore();
  if (!glue::compat::detach(buffer, {})) throw glue::Pending();
  return v8::ArrayBuffer::New(isolate, store);
}

}  // namespace

void defineLibrary(glue::Namespace bindings, const Services& services) {
  bindings
      .function("transfer", [isolate = services.realm.isolate()](
                                v8::Local<v8::Value> buffer) { return transfer(isolate, buffer); })
      .function("layoutOf", [](compute::Kernel& kernel,
                               compute::Size index) { return kernel.parameter(index).layout; })
      .function("pointsToConst",
                [](compute::Kernel& kernel, compute::Size index) {
                  return kernel.parameter(index).pointsToConst;
                })
      .function("multiplyMatrices", std::function(compute::multiplyMatrices))
      .function("transposeMatrix", std::function(compute::transposeMatrix))
      .function("forgetBlasKernels", std::function(compute::forgetBlasKernels));
}

}  // namespace webcl::web
