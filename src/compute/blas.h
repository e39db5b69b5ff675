#pragma once

// Linear algebra as commands of an in-order queue. Matrices lie in rows, and no side is 0.

#include "compute/queue.h"

namespace webcl::compute {

// `left` is rows x inner, and `right` is inner x columns.
void multiplyMatrices(Queue& queue, bool isDouble, Size rows, Size inner, Size columns,
                      Buffer& left, Buffer& right, Buffer& result, const WaitList& after,
                      Event* event);

void transposeMatrix(Queue& queue, bool isDouble, Size rows, Size columns, Buffer& matrix,
                     Buffer& result, const WaitList& after, Event* event);

// Lets go of the contexts in which those have run.
void forgetBlasKernels();

}  // namespace webcl::compute
