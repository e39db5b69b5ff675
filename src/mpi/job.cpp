#include "mpi/job.h"

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <utility>

#include "base/companions.h"
#include "mpi/launcher.h"

namespace webcl::mpi {
namespace {

Job* joined = nullptr;
std::atomic<bool> borrowed = false;
std::atomic<bool> ended = false;

MpiPlugin& plugin() {
  try {
    return base::loadPlugin<MpiPlugin>("mpi");
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(
        base::concat("several ranks need MPI (on Debian, libopenmpi-dev) to be installed before "
                     "webcl-host is built: ",
                     error.what()));
  }
}

std::unique_ptr<Transport> connect() {
  std::unique_ptr<Transport> transport = plugin().connect([] { Job::end(0); });
  on_exit([](int status, void*) { Job::end(status); }, nullptr);
  return transport;
}

}  // namespace

std::shared_ptr<Job> Job::borrow() {
  if (borrowed.exchange(true)) {
    throw std::runtime_error("another host of this process has imported it, and is still there");
  }
  const std::shared_ptr<void> loan(nullptr, [](void*) { borrowed = false; });
  requireRunning();
  const std::optional<size_t> launched = launchedRanks();
  if (joined == nullptr) joined = new Job(launched == 1 ? makeLoopback() : connect());
  // Each would otherwise do all the work, and believe that it was alone.
  if (joined->size() == 1 && launched > 1) {
    throw std::runtime_error(base::concat(
        launched.value_or(0),
        " ranks were launched, but MPI finds only this one. Use the mpirun of the MPI ",
        "that webcl-host was built with, or srun --mpi=pmix"));
  }
  return {loan, joined};
}

int Job::end(int status) {
  if (joined == nullptr || ended.exchange(true)) return status;
  if (const std::string problem = status == 0 ? joined->leave() : ""; !problem.empty()) {
    std::fprintf(stderr, "webcl/mpi: %s\n", problem.c_str());
    status = EXIT_FAILURE;
  }
  joined->transport_->close(status);
  return status;
}

void Job::requireRunning() {
  if (ended) throw std::runtime_error("this process has left its MPI job");
}

bool Job::poll() {
  const bool opened = messages_.openEnvelopes();
  return transport_->poll() || opened;
}

std::string Job::leave() {
  messages_.sayFarewell();
  collectives_.leave();
  while (!messages_.allHaveLeft() || !collectives_.idle() || ledger_.pending() > 0) {
    const bool moved = poll();
    if (std::string problem = messages_.unreceived(); !problem.empty()) return problem;
    if (!moved) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return "";
}

}  // namespace webcl::mpi
