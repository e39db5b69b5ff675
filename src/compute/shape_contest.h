#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <optional>

namespace webcl::compute {

// Decides which of several shapes each launch takes, from the times of some of them. Shape 0, the
// script's own, leads until another beats it in a duel. A duel costs time, so each waits until the
// launches before it have taken many times as long.
class ShapeContest {
 public:
  using Duration = std::chrono::nanoseconds;

  struct Rules {
    size_t shapes;
    // The first few duels follow each other closely. After them the price doubles each time.
    size_t openingDuels;
    Duration openingPrice;
    Duration laterPrice;
    // No shape would speed up a launch that takes longer than this.
    Duration longestLaunch = Duration::max();
  };

  struct Turn {
    size_t shape;
    bool timed;
  };

  // With the winner of an earlier run there is no opening.
  ShapeContest(const Rules& rules, std::optional<size_t> earlierWinner);

  Turn next();
  // For each timed turn, in their order. Empty for a launch that failed or never happened.
  void report(std::optional<Duration> time);

  size_t leader() const { return leader_; }
  uint64_t duels() const { return duels_; }
  bool inOpening() const { return openingDuels_ > 0; }
  // How many launches keep the device busy while a time comes back.
  uint64_t lead() const;
  // The launches since a step of the contest began to wait for its times.
  uint64_t launchesWaited() const { return waited_; }

 private:
  enum class Step : uint8_t {
    Measure,  // one launch of the leader, to learn whether a duel is paid for
    Probe,    // one of the challenger, which is all that a poor one gets
    Duel,
  };
  static constexpr size_t kDuelLength = 8;

  size_t lengthOfStep() const { return step_ == Step::Duel ? kDuelLength : 1; }
  bool isChallengers(size_t turn) const;
  void begin(Step step, uint64_t after = 0);
  void concludeMeasure();
  void concludeDuel();
  void endDuel(Duration lost);

  Rules rules_;
  size_t leader_;
  size_t challenger_ = 0;
  size_t openingDuels_;
  uint64_t duels_ = 0;
  Duration price_;
  Duration earned_{};
  Duration leadersTime_{};

  uint64_t launches_ = 0;
  uint64_t launchesCounted_ = 0;
  uint64_t waited_ = 0;
  Step step_ = Step::Measure;
  uint64_t dueAt_;
  size_t issued_ = 0;
  size_t reported_ = 0;
  bool spoiled_ = false;
  std::array<Duration, kDuelLength> times_{};
};

}  // namespace webcl::compute
