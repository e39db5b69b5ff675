#pragma once

// What mpirun or srun has told this process. It is known before MPI loads, and without it.

#include <cstddef>
#include <optional>

namespace webcl::mpi {

// How many ranks were started: 1 without a launcher, and empty if the launcher does not say.
std::optional<size_t> launchedRanks();

// This process's place among the ranks of its machine, from 0.
size_t localRank();

}  // namespace webcl::mpi
