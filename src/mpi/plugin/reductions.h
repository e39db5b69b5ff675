#pragma once

#include <mpi.h>

#include "mpi/transport.h"

namespace webcl::mpi {

struct Reduction {
  MPI_Datatype type;
  MPI_Op operation;
};

// With JavaScript's answers: integers wrap, and a NaN wins. MPI's own operations promise neither.
// Throws std::invalid_argument for elements that are not numbers.
Reduction reductionOf(base::Element element, Operator combine);

}  // namespace webcl::mpi
