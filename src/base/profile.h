#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace webcl::base {

// Where the time of a run went. It records nothing until start(). Any thread may add to it.
class Profile {
 public:
  using Clock = std::chrono::steady_clock;

  // Later intervals count in the totals only.
  static constexpr size_t kMaxIntervals = 1'000'000;

  enum class Kind : uint8_t { Script, Call, Wait, Build, Kernel, Transfer };

  struct Activity {
    Kind kind;
    std::string name;
    uint64_t count = 0;
    uint64_t bytes = 0;
    // Without the spans inside it.
    Clock::duration ownTime{};
  };

  struct Interval {
    Clock::time_point start;
    Clock::duration length;
    uint64_t bytes;
    uint32_t activity;
    uint32_t track;
  };

  struct Record {
    Clock::time_point start;
    std::vector<std::string> tracks;
    std::vector<Activity> activities;
    std::vector<Interval> intervals;
  };

  // Times its own life on this thread. `profile` may be null, and `name` must outlive the span.
  class Span {
   public:
    Span(Profile* profile, Kind kind, std::string_view name) {
      if (profile != nullptr && profile->started()) begin(*profile, kind, name);
    }
    Span(const Span&) = delete;
    Span& operator=(const Span&) = delete;
    ~Span() {
      if (profile_ != nullptr) end();
    }

   private:
    void begin(Profile& profile, Kind kind, std::string_view name);
    void end() noexcept;

    Profile* profile_ = nullptr;
    Span* outer_ = nullptr;
    Kind kind_{};
    std::string_view name_;
    Clock::time_point start_;
    Clock::duration innerTime_{};
  };

  void start();
  bool started() const { return started_.load(std::memory_order_relaxed); }

  // A row of the trace, for work that no thread of ours does.
  uint32_t addTrack(std::string name);
  void add(uint32_t track, Kind kind, std::string_view name, Clock::time_point start,
           Clock::duration length, uint64_t bytes) noexcept;

  Record record() const;

 private:
  void add(Interval interval, Kind kind, std::string_view name, Clock::duration ownTime) noexcept;

  std::atomic<bool> started_ = false;
  mutable std::mutex mutex_;
  Record record_;
  std::map<Kind, std::map<std::string, uint32_t, std::less<>>> activityIndices_;
};

}  // namespace webcl::base
