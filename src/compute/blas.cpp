#include "compute/blas.h"

#include "base/companions.h"
#include "compute/blas_plugin.h"

namespace webcl::compute {
namespace {

using Routine = cl_int (BlasPlugin::*)(cl_command_queue, const BlasOperands&);

BlasPlugin& plugin() {
  try {
    return base::loadPlugin<BlasPlugin>("blas");
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(base::concat(
        "linear algebra needs CLBlast (on Debian, libclblast-dev) to be installed before "
        "webcl-host is built: ",
        error.what()));
  }
}

// The library's kernels have no guards, and count with an int in matrices that they have padded.
Handle<cl_mem> checkedMatrix(const Queue& queue, const Buffer& buffer, bool isDouble, Size rows,
                             Size columns) {
  constexpr uint64_t kMaxElements = uint64_t{1} << 30;
  queue.requireUsable(buffer);
  const uint64_t elements = rows > 0 && columns > 0 ? saturatingMultiply(rows, columns) : 0;
  if (elements == 0 || elements > kMaxElements) {
    fail(CL_INVALID_VALUE, "a matrix must have from 1 to 2^30 elements, not ", rows, " x ",
         columns);
  }
  requireRange("the buffer", buffer.size(), 0, static_cast<Size>(elements) * (isDouble ? 8 : 4));
  return buffer.handle();
}

// The library takes no wait list. So the fill waits for it, and a marker gives the event.
void enqueueRoutine(Queue& queue, Routine routine, const BlasOperands& operands, size_t resultSize,
                    std::vector<Handle<cl_mem>> handles, const WaitList& after, Event* event) {
  if ((queue.properties() & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0) {
    fail(CL_INVALID_COMMAND_QUEUE, "linear algebra needs an in-order queue");
  }
  const auto run = [=, &library = plugin(), kept = std::move(handles)](const Submission& submit) {
    constexpr cl_uint kZero = 0;
    submit.driver.clEnqueueFillBuffer(submit.queue, operands.result, &kZero, sizeof kZero, 0,
                                      resultSize, submit.waitCount, submit.waits, nullptr);
    if (const cl_int status = (library.*routine)(submit.queue, operands)) {
      failInDriver(status, "CLBlast");
    }
    submit.driver.clEnqueueMarkerWithWaitList(submit.queue, 0, nullptr, submit.event);
  };
  queue.enqueue(makeCommand(CL_COMMAND_NDRANGE_KERNEL, run), after, event);
}

}  // namespace

void multiplyMatrices(Queue& queue, bool isDouble, Size rows, Size inner, Size columns,
                      Buffer& left, Buffer& right, Buffer& result, const WaitList& after,
                      Event* event) {
  const Handle<cl_mem> a = checkedMatrix(queue, left, isDouble, rows, inner);
  const Handle<cl_mem> b = checkedMatrix(queue, right, isDouble, inner, columns);
  const Handle<cl_mem> c = checkedMatrix(queue, result, isDouble, rows, columns);
  enqueueRoutine(queue, &BlasPlugin::multiply,
                 {isDouble, static_cast<size_t>(rows), static_cast<size_t>(inner),
                  static_cast<size_t>(columns), a.get(), b.get(), c.get()},
                 result.size(), {a, b, c}, after, event);
}

void transposeMatrix(Queue& queue, bool isDouble, Size rows, Size columns, Buffer& matrix,
                     Buffer& result, const WaitList& after, Event* event) {
  const Handle<cl_mem> a = checkedMatrix(queue, matrix, isDouble, rows, columns);
  const Handle<cl_mem> b = checkedMatrix(queue, result, isDouble, rows, columns);
  enqueueRoutine(queue, &BlasPlugin::transpose,
                 {isDouble, static_cast<size_t>(rows), static_cast<size_t>(columns), 0, a.get(),
                  nullptr, b.get()},
                 result.size(), {a, b}, after, event);
}

void forgetBlasKernels() {
  plugin().forgetKernels();
}

}  // namespace webcl::compute
