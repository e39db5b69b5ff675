// The commands of a queue in WebCL 1.0.

#include "compute/copies.h"
#include "compute/launch.h"
#include "compute/transfers.h"
#include "webcl/apis.h"
#include "webcl/conversions.h"

namespace webcl::bindings {

void defineCommands(glue::Realm& realm) {
  using namespace compute;
  glue::Class<Queue>(realm)
      .method("enqueueCopyBuffer", copyBuffer)
      .method("enqueueCopyBufferRect", copyBufferRect)
      .method("enqueueCopyImage", copyImage)
      .method("enqueueCopyImageToBuffer", copyImageToBuffer)
      .method("enqueueCopyBufferToImage", copyBufferToImage)
      .method("enqueueReadBuffer", Read::buffer)
      .method("enqueueReadBufferRect", Read::bufferRect)
      .method("enqueueReadImage", Read::image)
      .method("enqueueWriteBuffer", Write::buffer)
      .method("enqueueWriteBufferRect", Write::bufferRect)
      .method("enqueueWriteImage", Write::image)
      .method("enqueueNDRangeKernel", enqueueNDRangeKernel)
      .method("enqueueMarker", &Queue::enqueueMarker)
      .method("enqueueBarrier", &Queue::enqueueBarrier)
      .method("enqueueWaitForEvents", &Queue::enqueueWaitForEvents)
      .method("finish", &Queue::finish)
      .method("flush", &Queue::flush);
}

}  // namespace webcl::bindings
