#pragma once

#include <deque>

#include "compute/queue.h"
#include "compute/shape_contest.h"
#include "compute/work_size.h"

namespace webcl::compute {

// Chooses the work-groups of one kernel on one device, for a kernel that cannot tell. Each size of
// launch has a contest of its own, whose winner the next run begins with.
class Grouping {
 public:
  // `key` names the kernel and the device in the disk cache.
  Grouping(std::string key, const Device& device, size_t largestGroup)
      : key_(std::move(key)), device_(device), largestGroup_(largestGroup) {}

  // Changes the local size, or not. The launch's command must take the timing, if there is one.
  // This may wait for earlier launches, so that a script does not outrun the contest.
  Ref<Timing> regroup(WorkSize& size, Queue& queue, bool mayHold);

 private:
  struct Entry {
    Triple global;
    // The script's own comes first.
    std::vector<std::optional<Triple>> shapes;
    ShapeContest contest;
    std::deque<Ref<Timing>> awaited;
    std::optional<size_t> remembered;
  };

  bool runsAlone(Queue& queue);
  Entry* entryFor(const WorkSize& size);
  Entry makeEntry(const WorkSize& size) const;
  std::string keyOf(const Triple& global, const std::optional<Triple>& local) const;
  void collectTimes(Entry& entry, Completions& completions);
  void remember(Entry& entry) const;

  std::string key_;
  const Device& device_;
  size_t largestGroup_;
  std::vector<Entry> entries_;
  std::weak_ptr<Queue> lastQueue_;
  bool mayOverlap_ = false;
  std::chrono::steady_clock::duration patience_ = std::chrono::seconds(2);
};

}  // namespace webcl::compute
