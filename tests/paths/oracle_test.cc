// The oracles, against answers worked out from the geometry.
#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <numbers>

#include "tests/support/plane.h"
#include "tests/support/roadmap.h"
#include "tests/support/terrain.h"
#include "tools/scenes/props.h"
#include "tools/scenes/scenes.h"

namespace tusk::oracle {
namespace {

const Convex kPlank{{{-2, -0.5}, {2, -0.5}, {2, 0.5}, {-2, 0.5}}};

Map MapOf(const std::vector<Shape>& shapes) {
  Map map{.bounds = {{0, 0}, {30, 20}}};
  for (const Shape& shape : shapes) scenes::AddObstacle(map, shape);
  return map;
}

TEST(Solids, MeasuresGapsAndOverlaps) {
  const Solids solids(MapOf({Circle{{10, 10}, 2}, Box{{20, 8}, {24, 12}}}));
  EXPECT_NEAR(solids.Clearance(Disc{1}, {5, 14}, {15, 14}, 9), 1, 1e-12);
  EXPECT_NEAR(solids.Clearance(Disc{1}, {5, 12.5}, {15, 12.5}), -0.5, 1e-12);
  EXPECT_NEAR(solids.Clearance(kPlank, {17, 5}, {17, 15}, 9), 1, 1e-12);
  EXPECT_NEAR(solids.Clearance(kPlank, {18.25, 5}, {18.25, 15}), -0.25, 1e-12);
  EXPECT_NEAR(solids.Clearance(Disc{1}, {22, 10}, {22, 10}), -3, 1e-12);
  EXPECT_NEAR(solids.Clearance(Disc{0}, {-4, 10}, {-4, 10}), -4, 1e-12);
}

TEST(Solids, LetsAPointTouchButNotCross) {
  const Solids solids(MapOf({Box{{4, 4}, {8, 8}}, Wall{{{15, 2}, {15, 12}}}}));
  EXPECT_NEAR(solids.Clearance(Disc{}, {2, 4}, {10, 4}), 0, 1e-12);
  EXPECT_LE(solids.Clearance(Disc{}, {3, 3}, {9, 9}), -1);
  EXPECT_NEAR(solids.Clearance(Disc{}, {4, 6}, {8, 6}), -2, 1e-12);
  EXPECT_NEAR(solids.Clearance(Disc{}, {14, 6}, {17, 6}), -1, 1e-12);
  const std::vector<Point> path{{14, 6}, {17, 6}};
  EXPECT_EQ(solids.Clearance(Disc{}, path, std::vector<std::size_t>{0}), 0);
}

TEST(Solids, CountsHolesAndCrossingRings) {
  const Solids solids(
      MapOf({Polygon{{{1, 1}, {9, 1}, {9, 9}, {1, 9}}, {{{3, 3}, {7, 3}, {7, 7}, {3, 7}}}},
             Polygon{{{12, 2}, {20, 10}, {20, 2}, {12, 10}}}}));
  for (const Point p : {Point{2, 5}, {13, 6}, {19, 6}, {31, 1}}) EXPECT_TRUE(solids.IsInside(p));
  for (const Point p : {Point{5, 5}, {16, 3}, {16, 9}}) EXPECT_FALSE(solids.IsInside(p));
}

TEST(Roadmap, BracketsTheWayRoundAPillar) {
  const Solids solids(MapOf({Circle{{15, 10}, 3}}));
  const double exact = 2 * std::sqrt(64 - 16) + 4 * std::numbers::pi / 3;
  const double inner = Roadmap(solids, Disc{1}, Bound::kInner, {7, 10}).LengthTo({23, 10});
  const double outer = Roadmap(solids, Disc{1}, Bound::kOuter, {7, 10}).LengthTo({23, 10});
  EXPECT_LT(inner, exact);
  EXPECT_GT(outer, exact);
  EXPECT_LT(outer, 1.005 * inner);
}

TEST(Roadmap, ShutsSeamsAndFindsTheClosestPoint) {
  const Solids solids(MapOf({Box{{10, 0}, {12, 9}}, Box{{12, 9}, {14, 20}}}));
  for (const Bound bound : {Bound::kInner, Bound::kOuter}) {
    const Roadmap roadmap(solids, Disc{}, bound, {2, 2});
    EXPECT_EQ(roadmap.LengthTo({20, 5}), kNoWay);
    EXPECT_NEAR(roadmap.GapTo({15, 5}), 5, 1e-3);
    EXPECT_NEAR(roadmap.GapTo({15, 7}), std::sqrt(13), 1e-3);
    EXPECT_NEAR(roadmap.LengthTo({11, 9.5}), std::hypot(8, 7) + std::hypot(1, 0.5), 0.2);
  }
}

TEST(Roadmap, LeavesATightDoorUnjudged) {
  scenes::Scene door = scenes::Door(2);
  door.map.features.pop_back();
  const Solids solids(door.map);
  const auto passes = [&](double radius, Bound bound) {
    return Roadmap(solids, Disc{radius}, bound, {3, 3}).LengthTo(door.to) < kNoWay;
  };
  EXPECT_TRUE(passes(0.96, Bound::kOuter));
  EXPECT_FALSE(passes(0.99, Bound::kOuter));
  EXPECT_TRUE(passes(1.005, Bound::kInner));
  EXPECT_FALSE(passes(1.03, Bound::kInner));
}

TEST(Roadmap, BoundsAgreeWithEachOtherAndWithTheCheapestCost) {
  int judged = 0;
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    const Terrain terrain(scenes::Messy(seed), {}, {});
    const Body body = seed % 3 == 0 ? Body{kPlank} : Disc{0.4 * static_cast<double>(seed % 3 - 1)};
    const Point from{3.3, 3.1};
    const Point to{28.7, 20.9};
    const double outer = Roadmap(terrain.solids(), body, Bound::kOuter, from).LengthTo(to);
    EXPECT_LE(Roadmap(terrain.solids(), body, Bound::kInner, from).LengthTo(to), outer) << seed;
    // That search prunes no steps, so this checks the pruning.
    EXPECT_NEAR(std::min(terrain.CheapestCost(body, from, to), 1e3), std::min(outer, 1e3), 1e-6)
        << seed;
    judged += outer < kNoWay ? 1 : 0;
  }
  EXPECT_GE(judged, 10);
}

TEST(Terrain, WeighsAreasTollsAndLinks) {
  Map map = MapOf({});
  map.features = {{Area{Box{{10, 0}, {14, 20}}, {"mud"}}},
                  {Area{Circle{{14, 10}, 1}, {"mud", "door"}}},
                  {Link{{2, 2}, {28, 2}, 3, true}}};
  const Config config{.profiles = {{"p", {.cost = {{"mud", 2}}, .toll = {{"door", 50}}}}}};
  const Terrain terrain(map, config, {"p"});
  const auto cost = [&](const std::vector<Point>& path, const std::vector<std::size_t>& links) {
    return terrain.CostOf(path, links, 0);
  };
  EXPECT_NEAR(cost({{5, 10}, {20, 10}}, {}), 5 + 3 * 2 + 4 + 2 + 5 + 50, 1e-9);
  EXPECT_NEAR(cost({{2, 2}, {28, 2}}, {0}), 3, 1e-9);
  EXPECT_EQ(cost({{28, 2}, {2, 2}}, {0}), kNoWay);
  EXPECT_NEAR(terrain.CheapestCost(Disc{}, {2, 4}, {28, 5}), 2 + 3 + 3, 1e-9);
  EXPECT_NEAR(terrain.CheapestCost(Disc{}, {28, 5}, {2, 5}), 30, 1e-9);
}

TEST(Terrain, RefractsAtAnEdge) {
  Map map = MapOf({});
  map.features = {{Area{Box{{10, -1}, {31, 21}}, {"sand"}}}};
  const Terrain terrain(map, {.profiles = {{"p", {.cost = {{"sand", 4.0 / 3}}}}}}, {"p"});
  // The sines are 4/5 and 3/5, which is Snell's law for this cost.
  EXPECT_NEAR(terrain.CheapestCost(Disc{}, {4, 2}, {18, 16}), 10 + 10 * 4.0 / 3, 0.01);
}

}  // namespace
}  // namespace tusk::oracle
