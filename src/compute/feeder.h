#pragma once

#include <vector>

#include "compute/doorbell.h"
#include "compute/saved_launch.h"

namespace webcl::compute {

// Makes the driver's calls for a long run of launches on a second thread. A GPU's driver takes
// longer over a launch than the script does, and this way the script's part costs nothing.
//
// A driver's kernel holds the arguments of its next launch, so call catchUp() before any other
// command goes to any queue.
class Feeder {
 public:
  Feeder() = default;
  Feeder(const Feeder&) = delete;
  Feeder& operator=(const Feeder&) = delete;
  ~Feeder();

  // False where there is no second core or thread.
  bool available();
  // The command is submitted, and its queue flushed, soon. It has no wait list. If it is to
  // have a driver event, it gets that later, by the next catchUp() at the latest.
  void add(Driver& driver, cl_command_queue queue, Refusal& refusal, Ref<Command> command,
           bool wantsEvent);
  // Returns when the driver has all that was added, and what it refused has failed.
  void catchUp() noexcept {
    if (added_ != collected_) collectUpTo(added_);
  }

 private:
  struct alignas(64) Job {
    Driver* driver = nullptr;
    cl_command_queue queue = nullptr;
    Refusal* refusal = nullptr;
    bool wantsEvent = false;
    cl_event event = nullptr;
    cl_int error = CL_SUCCESS;
    SavedLaunch launch;
    Ref<Command> command;
  };

  void work();
  void submitAll();
  void prefetch(uint64_t next, uint64_t end) const;
  void collectSubmitted() noexcept;
  void collectUpTo(uint64_t count) noexcept;

  // Enough to keep the driver busy through a pause of the script's garbage collector.
  static constexpr size_t kCapacity = 2048;
  std::vector<Job> jobs_;
  // Counts of jobs, each on a cache line of its own.
  alignas(64) std::atomic<uint64_t> added_ = 0;
  alignas(64) std::atomic<uint64_t> submitted_ = 0;
  alignas(64) uint64_t collected_ = 0;
  std::mutex submitting_;
  std::atomic<bool> closing_ = false;
  Doorbell doorbell_;
  bool started_ = false;
  std::thread thread_;
};

}  // namespace webcl::compute
