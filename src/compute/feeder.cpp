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
    jobs_.resize(kCapacity);
    thread_ = std::thread([this] { work(); });
  }
  return thread_.joinable();
} catch (const std::system_error&) {
  return false;
}

void Feeder::add(Driver& driver, cl_command_queue queue, Ref<Command> command, bool wantsEvent) {
  if (added_ - collected_ == kCapacity) collectUpTo(collected_ + kCapacity / 32);
  if (wantsEvent) collectSubmitted();
  jobs_[added_ % kCapacity] = {&driver, queue, std::move(command), wantsEvent, nullptr, CL_SUCCESS};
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
    Job& job = jobs_[next++ % kCapacity];
    try {
      job.command->submit(
          {*job.driver, job.queue, 0, nullptr, job.wantsEvent ? &job.event : nullptr});
    } catch (const Error& error) {
      job.error = error.code();
    } catch (const std::bad_alloc&) {
      job.error = CL_OUT_OF_HOST_MEMORY;
    }
    if (job.wantsEvent || next == added_ || jobs_[next % kCapacity].queue != job.queue) {
      job.driver->clFlush.function(job.queue);
    }
  }
}

// What a command owns is let go here, since only the script's thread may destroy it.
void Feeder::collectSubmitted() noexcept {
  for (const uint64_t end = submitted_; collected_ != end; ++collected_) {
    Job& job = jobs_[collected_ % kCapacity];
    const Ref<Command> command = std::move(job.command);
    command->submit = nullptr;
    if (job.error != CL_SUCCESS) {
      command->scheduler->noteRefusal(*command, job.error);
    } else if (job.wantsEvent) {
      command->driverEvent = job.driver->adopt(job.event);
    }
  }
}

void Feeder::collectUpTo(uint64_t count) noexcept {
  for (collectSubmitted(); collected_ < count; collectSubmitted()) {
    // If the thread is still waking up, it is quicker to do its work.
    if (const std::unique_lock lock(submitting_, std::try_to_lock); lock) {
      submitAll();
    } else {
      std::this_thread::yield();
    }
  }
}

}  // namespace webcl::compute
