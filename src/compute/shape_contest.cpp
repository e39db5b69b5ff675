#include "compute/shape_contest.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace webcl::compute {
namespace {

using namespace std::chrono_literals;

// The first launches fault pages in, and one launch in a poor shape can cost as much as eight.
constexpr uint64_t kFirstMeasured = 8;
constexpr uint64_t kFirstChallenged = 16;
// What a duel lost must be a twentieth of the time before the next.
constexpr int kPriceOfLoss = 20;
// Below this a probe says little, as it also loads the shape's code, and a duel costs little.
constexpr auto kQuickLaunch = 2ms;

}  // namespace

ShapeContest::ShapeContest(const Rules& rules, std::optional<size_t> earlierWinner)
    : rules_(rules),
      leader_(earlierWinner.value_or(0)),
      openingDuels_(earlierWinner ? 0 : rules.openingDuels),
      price_(earlierWinner ? rules.laterPrice : rules.openingPrice),
      dueAt_(rules.shapes > 1 ? kFirstMeasured : UINT64_MAX) {}

ShapeContest::Turn ShapeContest::next() {
  if (++launches_ < dueAt_) return {leader_, false};
  if (issued_ == lengthOfStep()) {
    ++waited_;
    return {leader_, false};
  }
  return {isChallengers(issued_++) ? challenger_ : leader_, true};
}

// The order ABBA BAAB is fair to a kernel whose work drifts, or alternates.
bool ShapeContest::isChallengers(size_t turn) const {
  return step_ != Step::Measure && std::popcount(turn) % 2 == 0;
}

uint64_t ShapeContest::lead() const {
  if (leadersTime_ == Duration::zero()) return kFirstChallenged - kFirstMeasured;
  return std::clamp<uint64_t>(1ms / leadersTime_, 2, 64);
}

void ShapeContest::begin(Step step, uint64_t after) {
  step_ = step;
  dueAt_ = launches_ + after;
  issued_ = reported_ = waited_ = 0;
}

void ShapeContest::report(std::optional<Duration> time) {
  spoiled_ = spoiled_ || !time;
  times_[reported_++] = std::max(time.value_or(0ns), 1ns);
  if (reported_ < lengthOfStep()) return;
  if (std::exchange(spoiled_, false)) return begin(Step::Measure, launches_);
  if (step_ == Step::Measure) return concludeMeasure();
  if (step_ == Step::Duel) return concludeDuel();
  if (leadersTime_ < kQuickLaunch || times_[0] < leadersTime_ * 3 / 2) return begin(Step::Duel);
  endDuel(times_[0] - leadersTime_);
}

void ShapeContest::concludeMeasure() {
  leadersTime_ = times_[0];
  earned_ += leadersTime_ * (launches_ - std::exchange(launchesCounted_, launches_));
  // A kernel's work can change, so no estimate is trusted for long.
  const uint64_t farthest = 8 * launches_;
  if (leadersTime_ > rules_.longestLaunch) {
    openingDuels_ = 0;
    return begin(Step::Measure, farthest);
  }
  if (earned_ < price_ || launches_ < kFirstChallenged) {
    const uint64_t unpaid = std::max(price_ - earned_, 0ns) / leadersTime_;
    return begin(Step::Measure, std::clamp(unpaid + 1, kFirstMeasured, farthest));
  }
  challenger_ = (challenger_ + 1) % rules_.shapes;
  if (challenger_ == leader_) challenger_ = (challenger_ + 1) % rules_.shapes;
  begin(Step::Probe);
}

// The best time tells most on a busy machine, and the total where the work varies. Both must agree.
// Each side is forgiven its worst, which another process may have caused.
void ShapeContest::concludeDuel() {
  struct Score {
    Duration best = Duration::max();
    Duration worst{};
    Duration total{};
  };
  Score leaders;
  Score challengers;
  for (size_t turn = 0; turn < kDuelLength; ++turn) {
    Score& score = isChallengers(turn) ? challengers : leaders;
    score.best = std::min(score.best, times_[turn]);
    score.worst = std::max(score.worst, times_[turn]);
    score.total += times_[turn];
  }
  const auto isClearlyLess = [](Duration left, Duration right) { return 20 * left < 19 * right; };
  if (isClearlyLess(challengers.best, leaders.best) &&
      isClearlyLess(challengers.total - challengers.worst, leaders.total - leaders.worst)) {
    leader_ = challenger_;
  }
  endDuel(std::max(challengers.total - leaders.total, 0ns));
}

void ShapeContest::endDuel(Duration lost) {
  ++duels_;
  if (inOpening()) --openingDuels_;
  price_ = std::max(inOpening() ? rules_.openingPrice : rules_.laterPrice, kPriceOfLoss * lost);
  if (!inOpening()) rules_.laterPrice *= 2;
  earned_ = 0ns;
  launchesCounted_ = launches_;
  begin(Step::Measure, kFirstMeasured);
}

}  // namespace webcl::compute
