// Priced ground and cost grids, against slow oracles and answers worked out from the
// geometry.
#include <gtest/gtest.h>

#include <cmath>
#include <string>
#include <vector>

#include "core/base/hash.h"
#include "core/geometry/vec.h"
#include "tests/paths/stage.h"
#include "tests/support/terrain.h"
#include "tools/scenes/scenes.h"

namespace tusk::test {
namespace {

const Config kPrices{
    .profiles = {{"p",
                  {.cost = {{"mud", 3}, {"road", 0.5}, {"lava", 100}, {"danger", 1}},
                   .toll = {{"door", 6}}}},
                 {"timid", {.cost = {{"danger", 2}}}},
                 {"huge", {.cost = {{"mud", 3e38}}}}}};

TEST(Priced, CostsComeCloseToTheOracles) {
  double sum = 0;
  double worst = 0;
  int count = 0;
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    const Map map = scenes::Messy(seed, {.obstacles = 6, .areas = 5});
    const oracle::Terrain terrain(map, kPrices, {"p"});
    const Service service = Open(map, kPrices);
    internal::Random random(seed);
    for (int trip = 0; trip < 4; ++trip) {
      const PathRequest request{random.In(map.bounds), random.In(map.bounds), Disc{0.3}, {"p"}};
      const double cheapest = terrain.CheapestCost(request.body, request.from, request.to);
      if (cheapest == internal::kInfinity) continue;
      const double ratio = Judged(service, map, request).cost / cheapest;
      sum += ratio;
      worst = std::max(worst, ratio);
      ++count;
    }
  }
  RecordProperty("mean", std::to_string(sum / count));
  RecordProperty("worst", std::to_string(worst));
  EXPECT_GE(count, 40);
  EXPECT_LT(sum / count, 1.005);
  EXPECT_LT(worst, 1.05);
}

TEST(Priced, AnyNumberOfCheapAreasMayOverlap) {
  const Area road{Box{{0, 20}, {40, 22}}, {"road"}};
  const double factor = 1.0 / 16;
  Stage({road, road, road, road}, kPrices)
      .ExpectCost({{2, 10}, {38, 10}, Disc{}, {"p"}},
                  36 * factor + 20 * std::sqrt(1 - factor * factor));
}

TEST(Priced, AStepFromExactlyOnACirclePaysForIt) {
  const Stage stage({Area{Circle{{20, 15}, 5}, {"mud"}}, Obstacle{Box{{0, 0}, {40, 14.5}}},
                     Obstacle{Box{{0, 15.5}, {40, 30}}}},
                    kPrices);
  stage.ExpectCost({{15, 15}, {30, 15}, Disc{0.5}, {"p"}}, 3 * 10 + 5);
  stage.ExpectCost({{10, 15}, {25, 15}, Disc{0.5}, {"p"}}, 3 * 10 + 5);
}

TEST(Priced, AHugeCostIsNoWall) {
  const PathUpdate path =
      Open({.bounds = {{0, 0}, {400, 10}}, .features = {{Area{Box{{5, 0}, {10, 10}}, {"mud"}}}}},
           kPrices)
          .FindNow({{1, 5}, {390, 5}, Disc{0.5}, {"huge"}});
  EXPECT_EQ(ToString(path.status), "found");
  EXPECT_NEAR(path.cost / 3e38, 5, 0.05);
}

TEST(Priced, AMarginKeepsOutOfWhatTheSearchAvoided) {
  for (const char* tag : {"lava", "door"}) {
    const Stage stage({Obstacle{Box{{15, 0}, {25, 10}}}, Area{Box{{12, 11}, {28, 30}}, {tag}}},
                      kPrices);
    const PathUpdate path = stage.Ask(
        {.from = {2, 8}, .to = {38, 8}, .body = Disc{0.5}, .profiles = {"p"}, .margin = 2});
    EXPECT_NEAR(path.cost, path.length, 1e-6) << tag;
  }
}

// The middle column of three costs 9, but for its top cell.
CostGrid Ridge() { return {{{10, 0}, {40, 30}}, 3, 3, {1, 9, 1, 1, 9, 1, 1, 1, 1}, {"danger"}}; }

TEST(CostGrids, CountOnlyUnderAProfileThatPricesThem) {
  Service service = Open({.bounds = {{0, 0}, {50, 30}}}, kPrices);
  ASSERT_TRUE(service.AddCostGrid(Ridge()));
  EXPECT_EQ(service.FindNow({{5, 5}, {45, 5}, Disc{0.5}}).cost, 40);
  const double round = Along({{5, 5}, {20, 20}, {30, 20}, {45, 5}});
  EXPECT_NEAR(service.FindNow({{5, 5}, {45, 5}, Disc{0.5}, {"p"}}).cost, 1.02 * round,
              0.02 * round);
  EXPECT_NEAR(service.FindNow({{22, 5}, {22, 6}, Disc{0.5}, {"p"}}).cost, 9, 1e-9);
  EXPECT_NEAR(service.FindNow({{25, 5}, {25, 6}, Disc{0.5}, {"timid"}}).cost, 17, 1e-9);
}

TEST(CostGrids, RefuseBadCellsAndKeepTheOld) {
  Service service = Open({.bounds = {{0, 0}, {50, 30}}}, kPrices);
  const ObstacleId grid = service.AddCostGrid(Ridge());
  for (const float bad : {0.0F, -1.0F, NAN, INFINITY})
    EXPECT_FALSE(service.SetCosts(grid, 1, 0, 2, std::vector{2.0F, bad}));
  EXPECT_FALSE(service.SetCosts(grid, 2, 0, 2, std::vector{2.0F, 2.0F}));
  EXPECT_FALSE(service.SetCosts(service.Add(Circle{{3, 25}, 1}), 0, 0, 1, std::vector{2.0F}));
  EXPECT_NEAR(service.FindNow({{25, 5}, {25, 6}, Disc{0.5}, {"p"}}).cost, 9, 1e-9);
}

// Each cost is also summed over many small steps, and each answer is that of a new service.
TEST(CostGrids, RewritingGivesWhatANewWorldWould) {
  constexpr int kSide = 24;
  const Map map = scenes::Level(3, 120);
  Config config = kPrices;
  config.service = {.threads = false, .lockstep = true};
  Service service = Open(map, config);
  CostGrid grid{
      map.bounds, kSide, kSide, std::vector<float>(std::size_t{kSide} * kSide, 1), {"danger"}};
  const ObstacleId id = service.AddCostGrid(grid);
  const auto factor_at = [&](Point p) {
    const Point cell = (p - map.bounds.min) * (kSide / internal::LongerSide(map.bounds));
    return grid
        .multipliers[static_cast<std::size_t>(cell.y) * kSide + static_cast<std::size_t>(cell.x)];
  };
  internal::Random random(1);
  int found = 0;
  for (int round = 0; round < 6; ++round) {
    for (int i = 0; i < 40; ++i)
      grid.multipliers[random.Below(grid.multipliers.size())] =
          static_cast<float>(random.Between(0.5, 6));
    const std::uint64_t before = service.world_version();
    ASSERT_TRUE(service.SetCosts(id, 0, 0, kSide, grid.multipliers));
    ASSERT_FALSE(service.ChangesSince(before).empty());
    for (const WorldChange& change : service.ChangesSince(before)) EXPECT_TRUE(change.price_only);
    Service fresh = Open(map, config);
    fresh.AddCostGrid(grid);
    for (int trip = 0; trip < 6; ++trip) {
      const PathRequest request{random.In(map.bounds), random.In(map.bounds), Disc{0.5}, {"p"}};
      const PathUpdate path = service.FindNow(request);
      EXPECT_EQ(path.points, fresh.FindNow(request).points);
      if (path.status != Status::kFound) continue;
      ++found;
      EXPECT_TRUE(service.IsClear(request.body, path));
      double cost = 0;
      for (std::size_t i = 1; i < path.points.size(); ++i) {
        const double step = oracle::Apart(path.points[i - 1], path.points[i]) / 4000;
        for (int k = 0; k < 4000; ++k)
          cost += step *
                  factor_at(internal::Lerp(path.points[i - 1], path.points[i], (k + 0.5) / 4000));
      }
      EXPECT_NEAR(path.cost, cost, 0.002 * cost);
    }
  }
  EXPECT_GE(found, 10);
}

}  // namespace
}  // namespace tusk::test
