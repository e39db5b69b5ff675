#include "compute/feeder.h"

#include <algorithm>
#include <utility>

namespace webcl::compute {
namespace {

void prefetchBytes(const void* start, size_t size) {
  constexpr size_t kCacheLine = 64;
  for (size_t offset = 0; offset < size + kCacheLine - 1; offset += kCacheLine) {
    __builtin_prefetch(static_cast<const char*>(start) + std::min(offset, size));
  }
}

}  // namespace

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

void Feeder::add(Driver& driver, cl_command_queue queue, Refusal& refusal, Ref<Command> command,
                 bool wantsEvent) {
  if (added_ - collected_ == kCapacity) collectUpTo(collected_ + kCapacity / 32);
  if (wantsEvent) collectSubmitted();
  Job& job = jobs_[added_ % kCapacity];
  std::exchange(command->saveForFeeder, nullptr)(job.launch);
  command->submit = nullptr;
  job.driver = &driver;
  job.queue = queue;
  job.refusal = &refusal;
  job.wantsEvent = wantsEvent;
  job.command = std::move(command);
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

// Jobs lie in the cache of the script's core, and to wait for them there adds a fifth to a launch.
void Feeder::prefetch(uint64_t next, uint64_t end) const {
  if (next + 1 < end) prefetchBytes(&jobs_[(next + 1) % kCapacity], sizeof(Job));
  if (next == end) return;
  const std::vector<Argument>& arguments = jobs_[next % kCapacity].launch.arguments;
  prefetchBytes(arguments.data(), arguments.size() * sizeof(Argument));
}

void Feeder::submitAll() {
  uint64_t end = added_;
  for (uint64_t next = submitted_; next != end; submitted_.store(next, std::memory_order_release)) {
    Job& job = jobs_[next++ % kCapacity];
    prefetch(next, end);
    job.error = job.refusal->error;
    try {
      if (job.error == CL_SUCCESS)
        job.launch.submit(
            {*job.driver, job.queue, 0, nullptr, job.wantsEvent ? &job.event : nullptr});
    } catch (const Error& error) {
      job.refusal->error = job.error = error.code();
    } catch (const std::bad_alloc&) {
      job.refusal->error = job.error = CL_OUT_OF_HOST_MEMORY;
    }
    if (next + 2 >= end) end = added_;
    if (job.wantsEvent || next == end || jobs_[next % kCapacity].queue != job.queue) {
      job.driver->clFlush.function(job.queue);
    }
  }
}

// What a command owns is let go here, since only the script's thread may destroy it.
void Feeder::collectSubmitted() noexcept {
  for (const uint64_t end = submitted_; collected_ != end; ++collected_) {
    Job& job = jobs_[collected_ % kCapacity];
    const Ref<Command> command = std::move(job.command);
    job.launch.variant = nullptr;
    job.launch.handles.clear();
    if (job.error != CL_SUCCESS) {
      command->outcome = job.error;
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
