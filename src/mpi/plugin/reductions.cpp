#include "reductions.h"

#include <cmath>
#include <stdexcept>

namespace webcl::mpi {
namespace {

template <Operator kOperator, class T>
T combined(T left, T right) {
  // Signed overflow is undefined, and small types would be promoted to int.
  using Wide = std::conditional_t<std::is_integral_v<T>, uint64_t, T>;
  if constexpr (kOperator == Operator::Sum) {
    return static_cast<T>(static_cast<Wide>(left) + static_cast<Wide>(right));
  } else if constexpr (kOperator == Operator::Product) {
    return static_cast<T>(static_cast<Wide>(left) * static_cast<Wide>(right));
  } else {
    if constexpr (std::is_floating_point_v<T>) {
      if (std::isnan(left) || std::isnan(right)) return NAN;
      if (left == right) return std::signbit(left) == (kOperator == Operator::Min) ? left : right;
    }
    return (left < right) == (kOperator == Operator::Min) ? left : right;
  }
}

template <Operator kOperator, class T>
MPI_Op makeOperation() {
  const auto combineAll = [](void* input, void* output, int* length, MPI_Datatype*) {
    const std::span from(static_cast<const T*>(input), *length);
    T* into = static_cast<T*>(output);
    for (size_t at = 0; at < from.size(); ++at) into[at] = combined<kOperator>(from[at], into[at]);
  };
  MPI_Op operation{};
  MPI_Op_create(combineAll, 1, &operation);
  return operation;
}

template <class T>
Reduction reductionAs(MPI_Datatype type, Operator combine) {
  static const std::array kOperations{
      makeOperation<Operator::Sum, T>(), makeOperation<Operator::Product, T>(),
      makeOperation<Operator::Min, T>(), makeOperation<Operator::Max, T>()};
  return {type, kOperations.at(static_cast<size_t>(combine))};
}

}  // namespace

Reduction reductionOf(base::Element element, Operator combine) {
  using enum base::Element;
  switch (element) {
    case Int8:
      return reductionAs<int8_t>(MPI_INT8_T, combine);
    case Uint8:
      return reductionAs<uint8_t>(MPI_UINT8_T, combine);
    case Int16:
      return reductionAs<int16_t>(MPI_INT16_T, combine);
    case Uint16:
      return reductionAs<uint16_t>(MPI_UINT16_T, combine);
    case Int32:
      return reductionAs<int32_t>(MPI_INT32_T, combine);
    case Uint32:
      return reductionAs<uint32_t>(MPI_UINT32_T, combine);
    case Int64:
      return reductionAs<int64_t>(MPI_INT64_T, combine);
    case Uint64:
      return reductionAs<uint64_t>(MPI_UINT64_T, combine);
    case Float32:
      return reductionAs<float>(MPI_FLOAT, combine);
    case Float64:
      return reductionAs<double>(MPI_DOUBLE, combine);
    default:
      throw std::invalid_argument("such elements cannot be reduced");
  }
}

}  // namespace webcl::mpi
