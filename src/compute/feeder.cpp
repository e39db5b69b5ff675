#include "compute/feeder.h"

#include <utility>

#include "compute/scheduler.h"

namespace webcl::compute {

Feeder::~Feeder() {
  closing_ = true;
  doorbell_.ring();
  if (thread_.joinable()) thread_.join();
}

bool Feeder::available() try {
  if (!std::exchange(started_, true) && usableCores() > 1) {
    thread_ = std::thread([this] { work(); });
  }
  return thread_.joinable();
} catch (const std::system_error&) {
  return false;
}

void Feeder::add(Driver& driver, cl_command_queue queue, Ref<Command> command) {
  if (added_ - collected_ == jobs_.size()) collect();
  jobs_[added_ % jobs_.size()] = {&driver, queue, std::move(command), CL_SUCCESS};
  ++added_;
  doorbell_.ring();
}

void Feeder::work() {
  constexpr std::chrono::microseconds kAwake{500};
  while (!closing_) {
    doorbell_.await(kAwake, [this] { return submitted_ != added_ || closing_; });
    const std::lock_guard lock(submitting_);
    submitAll();
  }
}

void Feeder::submitAll() {
  for (uint64_t next = submitted_; next != added_; submitted_ = next) {
    Job& job = jobs_[next++ % jobs_.size()];
    try {
      job.command->submit({*job.driver, job.queue, 0, nullptr, nullptr});
    } catch (const Error& error) {
      job.error = error.code();
    } catch (const std::bad_alloc&) {
      job.error = CL_OUT_OF_HOST_MEMORY;
    }
    if (next == added_ || jobs_[next % jobs_.size()].queue != job.queue) {
      job.driver->clFlush.function(job.queue);
    }
  }
}

// What a command owns is let go here, since only the script's thread may destroy it.
void Feeder::collect() noexcept {
  const auto letGoOfSubmitted = [this] {
    for (const uint64_t end = submitted_; collected_ != end; ++collected_) {
      Job& job = jobs_[collected_ % jobs_.size()];
      const Ref<Command> command = std::move(job.command);
      command->submit = nullptr;
      if (job.error != CL_SUCCESS) command->scheduler->noteRefusal(*command, job.error);
    }
  };
  for (letGoOfSubmitted(); collected_ != added_; letGoOfSubmitted()) {
    // If the thread is still waking up, it is quicker to do its work.
    if (const std::unique_lock lock(submitting_, std::try_to_lock); lock) {
      submitAll();
    } else {
      std::this_thread::yield();
    }
  }
}

}  // namespace webcl::compute
