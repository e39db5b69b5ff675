#include "compute/grouping.h"

#include <algorithm>

#include "compute/disk_cache.h"
#include "compute/group_shapes.h"
#include "compute/scheduler.h"

namespace webcl::compute {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr size_t kMostSizes = 32;
constexpr const char* kCacheName = "groups";

ShapeContest::Rules rulesFor(const Device& device, const WorkSize& size, size_t shapes) {
  if (!device.isCpu()) return {shapes, shapes - 1, 5ms, 500ms};
  // PoCL compiles a kernel again for each shape, in 60 ms if it is small. Only kernels that do
  // little for each work-item gain from a shape, and those are the small ones.
  const uint64_t itemsPerCore = volumeOf(size.global) / std::max(device.limits().computeUnits, 1U);
  return {shapes, 1, 250ms, 1500ms, 100us + 40ns * itemsPerCore};
}

std::string describe(const std::optional<Triple>& shape) {
  return shape ? toText(*shape) : "the driver's";
}

// A launch that was refused, or is gone with its queue, is over too.
bool isOver(const Timing& timing) {
  const Ref<Command> command = timing.command.lock();
  return !command || Scheduler::poll(*command);
}

}  // namespace

Ref<Timing> Grouping::regroup(WorkSize& size, Queue& queue, bool mayHold) {
  Entry* entry = entryFor(size);
  if (entry == nullptr) return nullptr;
  ShapeContest& contest = entry->contest;
  if ((device_.isCpu() && !runsAlone(queue)) || mayHold || !queue.scheduler().canTime()) {
    size.local = entry->shapes[contest.leader()];
    return nullptr;
  }
  const uint64_t waited = contest.launchesWaited();
  if (waited > 0 && waited % contest.lead() == 0)
    collectTimes(*entry, queue.runtime().completions());
  const ShapeContest::Turn turn = contest.next();
  size.local = entry->shapes[turn.shape];
  return turn.timed ? entry->awaited.emplace_back(std::make_shared<Timing>()) : nullptr;
}

// PoCL 5.0 can abort when a kernel runs twice at once in different shapes.
bool Grouping::runsAlone(Queue& queue) {
  if (const Ref<Queue> last = lastQueue_.lock(); last.get() != &queue) {
    mayOverlap_ = mayOverlap_ || (last && !last->released() && !last->scheduler().idle()) ||
                  (queue.properties() & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0;
    lastQueue_ = base::refTo(queue);
  }
  return !mayOverlap_;
}

Grouping::Entry* Grouping::entryFor(const WorkSize& size) {
  for (Entry& entry : entries_) {
    if (entry.global == size.global && entry.shapes.front() == size.local) return &entry;
  }
  return entries_.size() < kMostSizes ? &entries_.emplace_back(makeEntry(size)) : nullptr;
}

Grouping::Entry Grouping::makeEntry(const WorkSize& size) const {
  std::vector<std::optional<Triple>> shapes{size.local};
  for (const Triple& group :
       promisingGroups(size, device_.limits(), device_.isCpu(), largestGroup_)) {
    shapes.emplace_back(group);
  }
  std::optional<size_t> winner;
  if (shapes.size() > 1) {
    const auto text = DiskCache(kCacheName).load(keyOf(size.global, size.local));
    for (size_t index = 0; index < shapes.size(); ++index) {
      if (text == describe(shapes[index])) winner = index;
    }
  }
  const ShapeContest contest(rulesFor(device_, size, shapes.size()), winner);
  return {size.global, std::move(shapes), contest, {}, winner};
}

std::string Grouping::keyOf(const Triple& global, const std::optional<Triple>& local) const {
  return base::concat(key_, "\n", toText(global), "\n", describe(local));
}

void Grouping::collectTimes(Entry& entry, Completions& completions) {
  if (entry.contest.inOpening() && patience_ > 0s) {
    const Clock::time_point deadline = Clock::now() + patience_;
    completions.waitUntil(
        [&] { return isOver(*entry.awaited.back()) || Clock::now() >= deadline; },
        [](Clock::duration waited) { return std::clamp<Clock::duration>(waited / 16, 50us, 1ms); });
    patience_ = deadline - Clock::now();
  }
  for (; !entry.awaited.empty() && isOver(*entry.awaited.front()); entry.awaited.pop_front()) {
    entry.contest.report(entry.awaited.front()->time);
  }
  if (entry.contest.duels() > 0 && !entry.contest.inOpening()) remember(entry);
}

void Grouping::remember(Entry& entry) const {
  const size_t leader = entry.contest.leader();
  if (entry.remembered == leader) return;
  entry.remembered = leader;
  DiskCache(kCacheName)
      .store(keyOf(entry.global, entry.shapes.front()), describe(entry.shapes[leader]));
}

}  // namespace webcl::compute
