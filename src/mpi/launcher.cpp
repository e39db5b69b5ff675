#include "mpi/launcher.h"

#include <cstdlib>
#include <initializer_list>

namespace webcl::mpi {
namespace {

// Slurm's variables go last, as an mpirun inside an allocation inherits them.
std::optional<size_t> firstNumberOf(std::initializer_list<const char*> variables) {
  for (const char* name : variables) {
    if (const char* value = std::getenv(name)) return std::strtoul(value, nullptr, 10);
  }
  return std::nullopt;
}

}  // namespace

std::optional<size_t> launchedRanks() {
  const auto count = firstNumberOf({"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"});
  return count || std::getenv("PMIX_RANK") != nullptr ? count : 1;
}

size_t localRank() {
  return firstNumberOf({"OMPI_COMM_WORLD_LOCAL_RANK", "MPI_LOCALRANKID", "SLURM_LOCALID"})
      .value_or(0);
}

}  // namespace webcl::mpi
