#include "hierarchy/graph/tile_costs.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "hierarchy/landmarks/landmark_upkeep.h"
#include "hierarchy/search/cluster_builder.h"
#include "hierarchy/search/portal_search.h"
#include "tests/hierarchy/proving_ground.h"
#include "tools/scenes/scenes.h"

namespace tusk::internal {
namespace {

// One graph, through all the versions of a world.
class SurveyTest : public testing::Test {
 protected:
  void Open(const Map& map) {
    view_.reset();
    ground_.emplace(map);
    graph_ = std::make_shared<TileGraph>(
        BodyShape(ProvingGround::kBody, ground_->snapshot()->epsilon()), 0, ground_->snapshot(),
        std::make_shared<NewestSnapshot>(), counters_);
    Look();
  }
  void Look(const Rules& rules = Rules::None()) {
    view_.emplace(graph_, ground_->snapshot(), rules, true);
  }

  std::vector<const TileCosts*> Clusters(Level level = {}) {
    std::vector<const TileCosts*> clusters;
    ForEachNodeIn(
        view_->tiling().root(), kEverywhere,
        [&](const Node& node) { return view_->IsCluster(node, level); },
        [&](const Node& node) {
          Pacer pacer;
          Budget unlimited;
          std::size_t allowance = ~std::size_t{0};
          Task<const TileCosts*> task =
              BuildCosts(pacer, *view_, graph_->SlotOf(node.quad), level, allowance);
          pacer.Run(task, unlimited);
          clusters.push_back(task.await_resume());
        });
    return clusters;
  }

  std::uint64_t SurveysFor(const Rules& rules) {
    Look(rules);
    Clusters();
    const std::size_t surveyed = view_->surveyed();
    Look();
    return surveyed;
  }

  // Floyd and Warshall's, over a sweep of every pair of sites.
  std::vector<std::vector<double>> AllCosts(const TileCosts& tile) {
    const std::size_t count = tile.sites.size();
    std::vector costs(count, std::vector<double>(count, 0));
    for (std::size_t a = 0; a < count; ++a) {
      for (std::size_t b = 0; b < a; ++b)
        costs[a][b] = costs[b][a] = view_->StepperIn(tile).Cost(tile.sites[a], tile.sites[b]);
    }
    for (std::size_t via = 0; via < count; ++via) {
      for (std::vector<double>& row : costs) {
        for (std::size_t b = 0; b < count; ++b) row[b] = std::min(row[b], row[via] + costs[via][b]);
      }
    }
    return costs;
  }

  void ExpectLegCostsWhatItSays(const TileCosts& tile, std::size_t site, std::size_t portal) {
    std::vector<Point> leg{tile.sites[site]};
    tile.AppendLeg(site, portal, leg);
    double cost = 0;
    for (std::size_t i = 1; i < leg.size(); ++i)
      cost += view_->StepperIn(tile).Cost(leg[i - 1], leg[i]);
    EXPECT_EQ(leg.back(), tile.PortalAt(portal));
    EXPECT_NEAR(cost, tile.Row(site)[portal], 2e-4 * cost + 1e-6);
  }

  // Returns the estimates' share of the true costs.
  double CheckLandmarks(Point goal, double tolerance) {
    const std::shared_ptr<LandmarkUpkeep> cache = graph_->LandmarksFor(Rules::None());
    std::shared_ptr<const Landmarks> landmarks;
    while (!landmarks) landmarks = cache->Work(*view_, 1000, Budget());
    const TileCosts& last = view_->Tile(view_->SlotAt(goal));
    GoalConnections goals;
    goals.Add(last).AddPoint(view_->StepperIn(last), goal);
    PortalSearch spread;
    spread.Begin(*view_, {.backward = true});
    spread.Seed(goals[0]);
    Budget unlimited;
    spread.Run(unlimited);

    double estimated = 0;
    double actual = 0;
    Bearing bearing{};
    landmarks->FindBearing(goals, bearing);
    RowBlock block{};
    for (const TileCosts* tile : Clusters()) {
      for (std::size_t portal = 0; portal < tile->portal_count(); ++portal) {
        if (portal % kRowLanes == 0) landmarks->Heuristic(*tile, portal, bearing, 1, block);
        const float estimate = block.estimates[portal % kRowLanes];
        const double cost = spread.CostAt(*tile->slot, portal);
        if (cost == kInfinity) continue;
        EXPECT_LE(estimate, cost * (1 + tolerance) + 0.3);  // Marks are in whole steps.
        estimated += estimate;
        actual += cost;
      }
    }
    return actual > 0 ? estimated / actual : 1;
  }

  GraphCounters counters_;
  std::optional<ProvingGround> ground_;
  std::shared_ptr<TileGraph> graph_;
  std::optional<GraphView> view_;
};

TEST_F(SurveyTest, CostsAreThoseOfBruteForce) {
  int connected = 0;
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    SCOPED_TRACE(seed);
    Open(seed == 0 ? scenes::Level(seed, 100) : scenes::Messy(seed, {.obstacles = 40}));
    for (const TileCosts* tile : Clusters()) {
      const std::vector<std::vector<double>> costs = AllCosts(*tile);
      for (std::size_t portal = 0; portal < tile->portal_count(); ++portal) {
        for (std::size_t other = 0; other < tile->portal_count(); ++other) {
          const double least = costs[other][portal];
          ASSERT_EQ(tile->Row(other)[portal] == kNoWay, least == kInfinity);
          EXPECT_EQ(tile->portals[other].region != tile->portals[portal].region,
                    least == kInfinity);
          if (least == kInfinity) continue;
          ++connected;
          // Steps that are not tangent are left out, though one may level a waypoint's tip.
          EXPECT_NEAR(tile->Row(other)[portal], least, 0.01 * least + 0.25);
        }
        for (std::size_t site = 0; site < tile->sites.size(); ++site) {
          if (tile->Row(site)[portal] != kNoWay) ExpectLegCostsWhatItSays(*tile, site, portal);
        }
      }
    }
  }
  EXPECT_GT(connected, 500);
}

TEST_F(SurveyTest, BothSidesOfABorderAgreeOnItsPortals) {
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    Open(seed == 0 ? scenes::Continent(seed, 500).map : scenes::Level(seed));
    for (const Level level : {Level{}, Level{1, 3}, Level{2, 1}}) {
      const std::vector<const TileCosts*> clusters = Clusters(level);
      ASSERT_GT(clusters.size(), 3U);
      for (const TileCosts* cluster : clusters) {
        for (std::size_t portal = 0; portal < cluster->portal_count(); ++portal) {
          const TileCosts& beyond =
              *view_->Find(*cluster->borders[cluster->portals[portal].border].neighbour, level);
          const std::size_t twin =
              GraphView::Twin(*cluster, portal, beyond).value_or(~std::size_t{0});
          ASSERT_LT(twin, beyond.portal_count());
          ASSERT_EQ(beyond.PortalAt(twin), cluster->PortalAt(portal));
        }
      }
    }
  }
}

TEST_F(SurveyTest, OnlyTilesNearAnEditAreSurveyedAgain) {
  Open(scenes::Level(1));
  ASSERT_GT(Clusters().size(), 50U);
  Random random(1);
  for (int edit = 0; edit < 20; ++edit) {
    const Point at = ground_->FreePoint(random);
    ground_->world().Add(Circle{at, 0.4});
    Look();
    for (const TileCosts* tile : Clusters()) {
      const Quad& quad = tile->slot->quad;
      const double gap = DistanceToBox(at, quad.box());
      // A leaf that splits counts as changed all over.
      const bool is_new = tile->since == view_->snapshot()->version();
      EXPECT_TRUE(is_new || gap > 0);
      EXPECT_TRUE(!is_new || gap < 2 * std::sqrt(8.0) * view_->SlotAt(at).parent->quad.half);
    }
    EXPECT_LE(view_->surveyed(), 20U);
  }
}

TEST_F(SurveyTest, ProfilesShareTheSurveysThatTheyMakeNoDifferenceTo) {
  Open(scenes::Level(2));
  ground_->world().Add(Area{Around(Center(ground_->world().bounds()), 3), {"tar"}});
  const auto rules = [](const Profile& profile) {
    return Rules::Combine(std::array{&profile}, {});
  };
  const std::uint64_t all = SurveysFor(Rules::None());
  EXPECT_EQ(SurveysFor(*rules({.forbid = {"lava"}})), 0U);
  const std::uint64_t tarred = SurveysFor(*rules({.cost = {{"tar", 3}}}));
  EXPECT_GT(tarred, 0U);
  EXPECT_LT(tarred, all / 5);
  EXPECT_EQ(SurveysFor(*rules({.forbid = {"lava"}, .cost = {{"tar", 3}}})), 0U);
  EXPECT_EQ(SurveysFor(Rules::None()), 0U);
}

TEST(Graphs, AnIdleBodyKeepsNoOldWorldAndStillHearsOfEveryEdit) {
  ProvingGround ground({.bounds = Around({}, 20)});
  Planner planner;
  const auto ask = [&](Disc body) {
    Query query = ground.Ask({}, {-10, 0}, {10, 0});
    query.request.body = body;
    return query;
  };
  const auto wall_up_to = [&](double y) { ground.world().Add(Wall{{{0, -20}, {0, y}}}); };
  wall_up_to(1);
  std::optional<Query> early = ask(Disc{1});
  const std::weak_ptr<const Snapshot> old_world = early->snapshot;
  const double length = Answer(planner, *early).length;

  wall_up_to(10);
  Answer(planner, ask(Disc{0.5}));
  EXPECT_EQ(Answer(planner, *early).length, length);
  early.reset();
  EXPECT_TRUE(old_world.expired());
  EXPECT_GT(Answer(planner, ask(Disc{1})).length, 2 * std::hypot(10, 10));
}

TEST_F(SurveyTest, LandmarksDoNotOverestimateAsWaysOpenAndShut) {
  // Mending passes on no saving under a fiftieth of a tile's side, at each border.
  constexpr double kMendingTolerance = 0.04;
  for (std::uint64_t seed = 1; seed < 3; ++seed) {
    SCOPED_TRACE(seed);
    Open(scenes::Level(seed, 200));
    Random random(seed);
    for (int i = 0; i < 4; ++i) EXPECT_GT(CheckLandmarks(ground_->FreePoint(random), 1e-4), 0.8);
    for (int edit = 0; edit < 12; ++edit) {
      for (int i = 0; i < 4; ++i) {
        const ObstacleId id = ground_->ids()[random.Below(ground_->ids().size())];
        ASSERT_TRUE(ground_->world().SetEnabled(id, false));
      }
      const Point a = ground_->FreePoint(random);
      const Point b = ground_->FreePoint(random);
      ground_->world().Add(edit % 3 == 2 ? Feature(Link{a, b, 5})
                                         : Feature(Obstacle{Wall{{a, Lerp(a, b, 0.3)}}}));
      Look();
      for (int i = 0; i < 3; ++i) CheckLandmarks(ground_->FreePoint(random), kMendingTolerance);
    }
  }
}

}  // namespace
}  // namespace tusk::internal
