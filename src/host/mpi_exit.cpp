#include "host/mpi_exit.h"

#include "mpi/job.h"

namespace webcl::tools {

int leaveMpiJob(int status) {
  return mpi::Job::end(status);
}

}  // namespace webcl::tools
