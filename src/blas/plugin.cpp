#include <clblast.h>

#include "base/companions.h"
#include "compute/blas_plugin.h"

namespace webcl::blas {
namespace {

using clblast::Layout;
using clblast::StatusCode;
using clblast::Transpose;
using compute::BlasOperands;

template <class T>
StatusCode multiplyAs(cl_command_queue queue, const BlasOperands& of) {
  if (of.columns == 1) {
    return clblast::Gemv<T>(Layout::kRowMajor, Transpose::kNo, of.rows, of.inner, 1, of.left, 0,
                            of.inner, of.right, 0, 1, 0, of.result, 0, 1, &queue);
  }
  return clblast::Gemm<T>(Layout::kRowMajor, Transpose::kNo, Transpose::kNo, of.rows, of.columns,
                          of.inner, 1, of.left, 0, of.inner, of.right, 0, of.columns, 0, of.result,
                          0, of.columns, &queue);
}

template <class T>
StatusCode transposeAs(cl_command_queue queue, const BlasOperands& of) {
  return clblast::Omatcopy<T>(Layout::kRowMajor, Transpose::kYes, of.rows, of.inner, 1, of.left, 0,
                              of.inner, of.result, 0, of.rows, &queue);
}

class Clblast final : public compute::BlasPlugin {
 public:
  cl_int multiply(cl_command_queue queue, const BlasOperands& operands) override {
    return static_cast<cl_int>(
        (operands.isDouble ? multiplyAs<double> : multiplyAs<float>)(queue, operands));
  }

  cl_int transpose(cl_command_queue queue, const BlasOperands& operands) override {
    return static_cast<cl_int>(
        (operands.isDouble ? transposeAs<double> : transposeAs<float>)(queue, operands));
  }

  void forgetKernels() override { clblast::ClearCache(); }
};

}  // namespace
}  // namespace webcl::blas

WEBCL_PLUGIN(webcl::compute::BlasPlugin, webcl::blas::Clblast)
