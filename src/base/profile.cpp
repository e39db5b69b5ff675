#include "base/profile.h"

#include <utility>

namespace webcl::base {
namespace {

enum Track : uint8_t { kScriptTrack, kBuildTrack };

thread_local Profile::Span* innermostSpan = nullptr;

}  // namespace

void Profile::Span::begin(Profile& profile, Kind kind, std::string_view name) {
  profile_ = &profile;
  outer_ = std::exchange(innermostSpan, this);
  kind_ = kind;
  name_ = name;
  start_ = Clock::now();
}

void Profile::Span::end() noexcept {
  const Clock::duration length = Clock::now() - start_;
  const Track track = kind_ == Kind::Build ? kBuildTrack : kScriptTrack;
  profile_->add({start_, length, 0, 0, track}, kind_, name_, length - innerTime_);
  innermostSpan = outer_;
  if (outer_ != nullptr) outer_->innerTime_ += length;
}

void Profile::start() {
  const std::lock_guard lock(mutex_);
  record_.start = Clock::now();
  record_.tracks = {"Script", "Builds"};
  started_ = true;
}

uint32_t Profile::addTrack(std::string name) {
  const std::lock_guard lock(mutex_);
  record_.tracks.push_back(std::move(name));
  return record_.tracks.size() - 1;
}

void Profile::add(uint32_t track, Kind kind, std::string_view name, Clock::time_point start,
                  Clock::duration length, uint64_t bytes) noexcept {
  add({start, length, bytes, 0, track}, kind, name, length);
}

void Profile::add(Interval interval, Kind kind, std::string_view name,
                  Clock::duration ownTime) noexcept try {
  const std::lock_guard lock(mutex_);
  auto& indices = activityIndices_[kind];
  auto known = indices.find(name);
  if (known == indices.end()) {
    record_.activities.push_back({kind, std::string(name)});
    known = indices.emplace(name, record_.activities.size() - 1).first;
  }
  Activity& activity = record_.activities[known->second];
  ++activity.count;
  activity.bytes += interval.bytes;
  activity.ownTime += ownTime;
  interval.activity = known->second;
  if (record_.intervals.size() < kMaxIntervals) record_.intervals.push_back(interval);
} catch (const std::bad_alloc&) {
  // The run matters more than its profile.
}

Profile::Record Profile::record() const {
  const std::lock_guard lock(mutex_);
  return record_;
}

}  // namespace webcl::base
