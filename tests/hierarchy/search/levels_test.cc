#include "hierarchy/graph/levels.h"

#include <gtest/gtest.h>

#include <chrono>
#include <thread>
#include <vector>

#include "tests/hierarchy/proving_ground.h"
#include "tests/support/solids.h"
#include "tools/scenes/props.h"
#include "tools/scenes/scenes.h"

namespace tusk::internal {
namespace {

constexpr double kSide = 700;
// Two levels above the tiles of a world that has a few hundred.
constexpr SearchOptions kLevels{.most_tiles_without_clusters = 64};
constexpr SearchOptions kOneLevel{.max_levels = 1, .most_tiles_without_clusters = 64};
constexpr SearchOptions kLockstep{.most_tiles_without_clusters = 64, .lockstep = true};

// Its steps end as soon as they may.
Budget Expired() { return Budget(Budget::Clock::time_point()); }

class LevelsTest : public testing::Test {
 protected:
  // With trips into and out of the unreachable hut among them.
  std::vector<Segment> Trips(int count) {
    std::vector<Segment> trips{{ground_.FreePoint(random_), scene_.to},
                               {scene_.to, ground_.FreePoint(random_)}};
    for (int i = 0; i < count; ++i)
      trips.push_back({ground_.FreePoint(random_), ground_.FreePoint(random_)});
    return trips;
  }
  PathUpdate Route(Planner& planner, const SearchOptions& options, const Segment& trip) {
    return Answer(planner, ground_.Ask(options, trip.a, trip.b));
  }
  Segment LongTrip() {
    Planner planner;
    Segment trip;
    while (Distance(trip.a, trip.b) < 0.9 * kSide ||
           Route(planner, kOneLevel, trip).status != Status::kFound)
      trip = {ground_.FreePoint(random_), ground_.FreePoint(random_)};
    return trip;
  }
  ObstacleId Add(const Feature& feature) {
    scene_.map.features.push_back({feature});
    return ground_.world().Add(feature);
  }

  // Returns how many were found.
  int ExpectLikeOneLevel(Planner& planner, int trips, double most_mean_stretch) {
    const oracle::Solids solids(scene_.map);
    double stretch = 0;
    int found = 0;
    for (const Segment& trip : Trips(trips)) {
      const PathUpdate path = Route(planner, kLevels, trip);
      const PathUpdate plain = Route(planner_, kOneLevel, trip);
      EXPECT_EQ(path.status, plain.status);
      EXPECT_GE(solids.Clearance(ProvingGround::kBody, path.points, path.links),
                -oracle::AllowedOverlap(ProvingGround::kBody));
      if (plain.status != Status::kFound) continue;
      EXPECT_LT(path.cost, 1.15 * plain.cost);
      stretch += path.cost / plain.cost;
      ++found;
    }
    EXPECT_LT(stretch, most_mean_stretch * found);
    return found;
  }

  scenes::Scene scene_ = scenes::Continent(3, kSide);
  ProvingGround ground_{scene_.map};
  Random random_{1};
  Planner planner_;
};

TEST_F(LevelsTest, FollowFromContentAndNotExtent) {
  const auto levels_of = [](const Map& map, const SearchOptions& options) {
    const std::shared_ptr<const Snapshot> snapshot = ProvingGround(map).snapshot();
    GraphCounters counters;
    const BodyShape body(ProvingGround::kBody, snapshot->epsilon());
    const auto newest = std::make_shared<NewestSnapshot>();
    const GraphView view(std::make_shared<TileGraph>(body, 0, snapshot, newest, counters), snapshot,
                         Rules::None(), true);
    return Levels(view, options).top().index;
  };
  EXPECT_EQ(levels_of(scene_.map, {}), 0);
  EXPECT_EQ(levels_of(scene_.map, kLevels), 2);
  EXPECT_EQ(levels_of(scene_.map, kOneLevel), 0);
  Map vast = scene_.map;
  vast.bounds = Grown(vast.bounds, 1e6);
  EXPECT_EQ(levels_of(vast, {}), 0);
  EXPECT_EQ(levels_of(vast, kLevels), 2);

  Planner of_vast;
  SurveyAll(of_vast, ProvingGround(vast).Ask(kLevels));
  SurveyAll(planner_, ground_.Ask(kLevels));
  EXPECT_LT(of_vast.stats().surveys, 2 * planner_.stats().surveys);
  EXPECT_LT(of_vast.stats().bytes, 2 * planner_.stats().bytes);
}

TEST_F(LevelsTest, AgreeWithOneLevelThroughLinksFencesAndEdits) {
  SurveyAll(planner_, ground_.Ask(kLevels));
  ASSERT_GT(planner_.stats().cluster_builds, 20U);
  EXPECT_GT(ExpectLikeOneLevel(planner_, 40, 1.005), 20);
  for (int round = 0; round < 4; ++round) {
    SCOPED_TRACE(round);
    const Point inside = ground_.FreePoint(random_);
    Add(Obstacle{scenes::FenceRound(Around(inside, kSide / 6))});
    if (round % 2 == 0) Add(Link{ground_.FreePoint(random_), inside, 20, true});
    if (round > 0) Add(Link{inside, ground_.FreePoint(random_), 20, true});
    if (round > 1) SurveyAll(planner_, ground_.Ask(kLevels));
    EXPECT_LT(ExpectLikeOneLevel(planner_, 30, 1.02), 30);
  }
}

TEST_F(LevelsTest, ASealedHutIsProvedSoFromInside) {
  Point outside = ground_.FreePoint(random_);
  while (Distance(outside, scene_.to) < kSide / 2) outside = ground_.FreePoint(random_);
  EXPECT_EQ(Route(planner_, kLevels, {scene_.to, outside}).status, Status::kUnreachable);
  EXPECT_LT(planner_.stats().surveys, 16U);

  // The way to the closest point is all that the other direction costs.
  Planner of_hut;
  Planner of_door;
  EXPECT_EQ(Route(of_hut, kLevels, {outside, scene_.to}).status, Status::kUnreachable);
  EXPECT_EQ(Route(of_door, kLevels, {outside, scene_.from}).status, Status::kFound);
  EXPECT_LT(of_hut.stats().surveys, of_door.stats().surveys * 3 / 2 + 8);
}

TEST_F(LevelsTest, AnEditRedoesOnlyTheClustersWhosePortalsOrCostsItChanges) {
  const auto redone = [this] {
    const PlannerStats before = planner_.stats();
    SurveyAll(planner_, ground_.Ask(kLevels));
    EXPECT_GT(planner_.stats().surveys, before.surveys);
    return planner_.stats().cluster_builds - before.cluster_builds;
  };
  const std::uint64_t all = redone();
  Add(Obstacle{Circle{scene_.to, 0.01}});  // No way between portals passes through the hut.
  EXPECT_EQ(redone(), 0U);
  Add(Obstacle{Around(ground_.FreePoint(random_), 8)});
  const std::uint64_t after_boulder = redone();
  EXPECT_GT(after_boulder, 0U);
  EXPECT_LT(after_boulder, all / 4);
}

TEST_F(LevelsTest, ATinyMemoryLimitCostsNoRoute) {
  SurveyAll(planner_, ground_.Ask(kOneLevel));
  // The second leaves no room even for the clusters.
  for (const std::size_t limit : {std::size_t{1} << 20U, std::size_t{160} << 10U}) {
    Planner tight;
    tight.SetMemoryLimit(limit);
    SurveyAll(tight, ground_.Ask(kLevels));
    ExpectLikeOneLevel(tight, 6, 1.04);
    EXPECT_LE(tight.stats().bytes, limit);
    EXPECT_GT(tight.stats().evictions, 100U);
  }
}

TEST_F(LevelsTest, LockstepIsTheSameWarmColdOrEvicted) {
  SurveyAll(planner_, ground_.Ask(kLockstep));
  Add(Obstacle{Around(ground_.FreePoint(random_), 20)});
  Planner cold;
  cold.SetMemoryLimit(std::size_t{2} << 20U);
  for (const Segment& trip : Trips(8)) {
    std::vector<std::pair<std::uint64_t, std::vector<Point>>> results;
    for (Planner* planner : {&planner_, &cold}) {
      const std::unique_ptr<PathSearch> search =
          planner->Begin(ground_.Ask(kLockstep, trip.a, trip.b));
      Budget budget;
      search->Run(budget);
      results.emplace_back(budget.spent(), search->TakeOutcome().update.points);
    }
    EXPECT_EQ(results[0], results[1]);
  }
}

TEST_F(LevelsTest, TimeBoxesHoldWhileClustersAreSurveyed) {
  const Segment trip = LongTrip();
  const std::unique_ptr<PathSearch> search = planner_.Begin(
      ground_.Ask({.most_tiles_without_clusters = 16, .lockstep = true}, trip.a, trip.b));
  std::uint64_t most_clusters = 0;
  std::uint64_t most_tiles = 0;
  for (bool over = false; !over;) {
    const PlannerStats before = planner_.stats();
    Budget budget = Expired();
    over = search->Run(budget);
    most_clusters =
        std::max(most_clusters, planner_.stats().cluster_builds - before.cluster_builds);
    most_tiles = std::max(most_tiles, planner_.stats().surveys - before.surveys);
  }
  EXPECT_EQ(most_clusters, 1U);
  EXPECT_LE(most_tiles, 12U);  // A step of the flood takes in a tile's neighbours.
}

TEST_F(LevelsTest, FromColdASearchHeadsForItsGoalAndLeavesTheRestToIdleWorkers) {
  const Segment trip = LongTrip();
  Planner cold;
  const std::unique_ptr<PathSearch> search = cold.Begin(ground_.Ask(kLevels, trip.a, trip.b));
  Budget first(60);
  ASSERT_FALSE(search->Run(first));
  const PathUpdate partial = search->Partial().value_or(PathUpdate());
  ASSERT_FALSE(partial.points.empty());
  EXPECT_LT(Distance(partial.points.back(), trip.b), Distance(trip.a, trip.b) - 10);
  Budget rest;
  search->Run(rest);
  EXPECT_EQ(search->TakeOutcome().update.status, Status::kFound);
  EXPECT_LT(cold.stats().surveys, ground_.snapshot()->root().leaf_count / 2);
  EXPECT_EQ(cold.stats().cluster_builds, 0U);

  for (Budget budget = Expired(); !cold.SurveyAhead(budget);) budget = Expired();
  EXPECT_EQ(cold.stats().surveys, ground_.snapshot()->root().leaf_count);
  EXPECT_GT(cold.stats().cluster_builds, 20U);
}

TEST_F(LevelsTest, TwoThreadsShareAPrewarmingAndItsProgress) {
  const std::shared_ptr<Prewarming> prewarming =
      planner_.Prewarm(ground_.Ask(kLevels), kEverywhere);
  EXPECT_EQ(prewarming->progress(), 0);
  const auto work = [&] {
    double last = 0;
    for (bool over = false; !over;) {
      Budget budget(Budget::Clock::now() + std::chrono::microseconds(500));
      over = prewarming->Run(budget);
      const double now = prewarming->progress();
      EXPECT_GE(now, last);
      last = now;
    }
  };
  Budget one_step(1);
  EXPECT_FALSE(prewarming->Run(one_step));
  EXPECT_GT(prewarming->progress(), 0);
  EXPECT_LT(prewarming->progress(), 0.5);
  std::thread other(work);
  work();
  other.join();
  EXPECT_EQ(prewarming->progress(), 1);

  const PlannerStats warm = planner_.stats();
  for (const Segment& trip : Trips(20)) Route(planner_, kLevels, trip);
  EXPECT_EQ(planner_.stats().surveys, warm.surveys);
  EXPECT_EQ(planner_.stats().cluster_builds, warm.cluster_builds);
}

}  // namespace
}  // namespace tusk::internal
