#pragma once

#include "mpi/collectives.h"
#include "mpi/messages.h"

namespace webcl::mpi {

// This process's part in a job. MPI can start only once, so it outlasts the hosts that use it, and
// so do their unfinished transfers, which own their memory.
class Job {
 public:
  // Joins on first use, which waits for the other ranks. The job has one user at a time, until the
  // result is dropped. Throws std::runtime_error.
  static std::shared_ptr<Job> borrow();

  // Takes the process out of its job, if it is in one, and returns the status to exit with.
  // With 0 it waits for the other ranks to end; with any other status it ends them.
  // exit() and MPI_Finalize() call this.
  static int end(int status);
  // Throws std::runtime_error after end(), when MPI would abort.
  static void requireRunning();

  int rank() const { return transport_->rank(); }
  int size() const { return transport_->size(); }
  Ledger& ledger() { return ledger_; }
  Messages& messages() { return messages_; }
  Collectives& collectives() { return collectives_; }

  // Nothing moves between calls of this. Returns whether anything did.
  bool poll();

 private:
  explicit Job(std::unique_ptr<Transport> transport) : transport_(std::move(transport)) {}

  // Returns a problem, or nothing.
  std::string leave();

  std::unique_ptr<Transport> transport_;
  Ledger ledger_;
  Messages messages_{*transport_, ledger_};
  Collectives collectives_{*transport_, ledger_};
};

}  // namespace webcl::mpi
