#pragma once

#include <CL/cl.h>

#include <cstddef>

namespace webcl::compute {

// Dense matrices in rows, of float or double. No side is 0.
struct BlasOperands {
  bool isDouble;
  size_t rows;     // of `left`
  size_t inner;    // the columns of `left`, and the rows of `right`
  size_t columns;  // of `right`
  cl_mem left;
  cl_mem right;
  cl_mem result;
};

// What src/blas implements. Each routine enqueues its kernels on an in-order queue, building them
// first if need be, and returns an OpenCL status, or one of the library's own below -1000.
class BlasPlugin {
 public:
  virtual ~BlasPlugin() = default;

  // The result must hold zeros.
  virtual cl_int multiply(cl_command_queue queue, const BlasOperands& operands) = 0;
  // Of `left` alone.
  virtual cl_int transpose(cl_command_queue queue, const BlasOperands& operands) = 0;
  // Drops the built kernels, which keep their contexts alive.
  virtual void forgetKernels() = 0;
};

}  // namespace webcl::compute
