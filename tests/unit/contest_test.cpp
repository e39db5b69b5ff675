// The choice of work-groups, on times that the tests make up.

#include <gtest/gtest.h>

#include <random>

#include "compute/group_shapes.h"
#include "compute/shape_contest.h"

namespace webcl::compute {
namespace {

using namespace std::chrono_literals;
using Duration = ShapeContest::Duration;
using TimeOf = std::function<Duration(size_t shape, int launch)>;

constexpr ShapeContest::Rules kRules{3, 2, 5ms, 500ms};

// Returns the time of all the launches.
Duration play(ShapeContest& contest, int launches, const TimeOf& timeOf) {
  Duration total{};
  for (int launch = 0; launch < launches; ++launch) {
    const ShapeContest::Turn turn = contest.next();
    const Duration time = timeOf(turn.shape, launch);
    total += time;
    if (turn.timed) contest.report(time);
  }
  return total;
}

TimeOf fixed(const std::array<Duration, 3>& times) {
  return [times](size_t shape, int) { return times.at(shape); };
}

TEST(Contest, TheFastestShapeLeadsSoon) {
  ShapeContest contest(kRules, {});
  EXPECT_LT(play(contest, 1000, fixed({160us, 120us, 80us})), 90ms);
  EXPECT_EQ(contest.leader(), 2);
  EXPECT_FALSE(contest.inOpening());
}

TEST(Contest, AColdStartAndOneInterruptionLoseNoDuel) {
  ShapeContest contest({2, 1, 5ms, 500ms}, {});
  int challenges = 0;
  play(contest, 100, [&](size_t shape, int) {
    if (shape == 0) return 100us;
    ++challenges;
    return challenges == 1 ? 6000us : challenges == 3 ? 4000us : 20us;
  });
  EXPECT_EQ(contest.leader(), 1);
}

TEST(Contest, PoorShapesCostALongRunLittle) {
  ShapeContest contest(kRules, {});
  EXPECT_LT(play(contest, 300, fixed({10ms, 70ms, 14ms})), 300 * 10ms * 1.05);
  EXPECT_GE(contest.duels(), 2);
  EXPECT_EQ(contest.leader(), 0);
}

TEST(Contest, AShortRunKeepsTheScriptsShape) {
  for (const auto& [launches, time] : {std::pair(15, 1000000us), std::pair(400, 10us)}) {
    ShapeContest contest(kRules, {});
    EXPECT_EQ(play(contest, launches, fixed({time, 1us, 1us})), launches * time);
  }
}

TEST(Contest, WorkThatAlternatesOrShrinksWinsNoDuel) {
  for (const TimeOf& timeOf : std::initializer_list<TimeOf>{
           [](size_t, int launch) { return launch % 2 == 0 ? 1000us : 1400us; },
           [](size_t, int launch) { return 10ms - launch * 4us; }}) {
    ShapeContest contest(kRules, {});
    play(contest, 2000, timeOf);
    EXPECT_GE(contest.duels(), 3);
    EXPECT_EQ(contest.leader(), 0);
  }
}

TEST(Contest, AnEarlierWinnerLeadsAtOnceAndCanBeBeaten) {
  ShapeContest contest(kRules, 2);
  EXPECT_EQ(play(contest, 100, fixed({1ms, 3ms, 2ms})), 200ms);
  play(contest, 5000, fixed({1ms, 3ms, 2ms}));
  EXPECT_EQ(contest.leader(), 0);
}

TEST(Contest, LaunchesThatFailDecideNothing) {
  ShapeContest contest(kRules, {});
  for (int launch = 0; launch < 1000; ++launch) {
    const ShapeContest::Turn turn = contest.next();
    if (turn.timed) contest.report(turn.shape == 0 ? std::optional(1ms) : std::nullopt);
  }
  EXPECT_EQ(contest.leader(), 0);
  play(contest, 5000, fixed({1ms, 500us, 500us}));
  EXPECT_NE(contest.leader(), 0);
}

TEST(Contest, AHeavyKernelIsLeftAlone) {
  ShapeContest contest({3, 2, 5ms, 500ms, 1ms}, {});
  EXPECT_EQ(play(contest, 1000, fixed({2ms, 1ms, 1ms})), 2s);
}

TEST(Shapes, EachIsOneThatTheDriverTakes) {
  std::mt19937 random(1);
  size_t offered = 0;
  for (int round = 0; round < 2000; ++round) {
    DeviceLimits limits{};
    limits.computeUnits = 1 + random() % 132;
    limits.largestGroup = 64 << random() % 5;
    limits.largestGroupSides = {limits.largestGroup, limits.largestGroup, 4};
    WorkSize size;
    size.dimensions = 1 + random() % 3;
    for (size_t axis = 0; axis < size.dimensions; ++axis) size.global[axis] = 1 + random() % 2000;
    const size_t largest = 1 + random() % limits.largestGroup;
    std::vector<Triple> groups = promisingGroups(size, limits, round % 2 == 0, largest);
    offered += groups.size();
    groups.push_back(widestGroup(size, limits, largest));
    for (const Triple& group : groups) {
      ASSERT_LE(volumeOf(group), largest);
      for (size_t axis = 0; axis < 3; ++axis) {
        ASSERT_EQ(size.global[axis] % group[axis], 0);
        ASSERT_LE(group[axis], limits.largestGroupSides[axis]);
      }
    }
  }
  EXPECT_GT(offered, 500);
}

}  // namespace
}  // namespace webcl::compute
