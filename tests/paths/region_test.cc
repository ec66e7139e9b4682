// The region within a cost, against the oracles' cheapest paths.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>
#include <vector>

#include "core/geometry/vec.h"
#include "tests/paths/stage.h"
#include "tests/support/roadmap.h"
#include "tests/support/terrain.h"
#include "tools/scenes/scenes.h"

namespace tusk::test {
namespace {

using Rings = std::vector<std::vector<Point>>;

void ForEachSide(const Rings& rings, const auto& visit) {
  for (const std::vector<Point>& ring : rings) {
    for (std::size_t i = 0; i < ring.size(); ++i) visit(ring[i], ring[(i + 1) % ring.size()]);
  }
}

// Holes count against it only if they wind the other way.
double SignedAreaOf(const Rings& rings) {
  double area = 0;
  ForEachSide(rings, [&](Point a, Point b) { area += internal::Cross(a, b) / 2; });
  return area;
}

bool Encloses(const Rings& rings, Point p) {
  bool inside = false;
  ForEachSide(rings, [&](Point a, Point b) { inside ^= internal::Crosses(p, {p.x, 1e6}, a, b); });
  return inside;
}

double GapToOutline(const Rings& rings, Point p) {
  double least2 = internal::kInfinity;
  ForEachSide(rings, [&](Point a, Point b) {
    least2 = std::min(least2, internal::Distance2ToSegment(p, a, b));
  });
  return std::sqrt(least2);
}

TEST(Region, IsADiscInTheOpenWithAHoleRoundAPillar) {
  Stage stage({Obstacle{Circle{{22, 15}, 0.5}}});
  const Rings small = *stage.service().RegionWithin(Disc{0.5}, {10, 15}, 5);
  EXPECT_EQ(small.size(), 1U);
  EXPECT_NEAR(SignedAreaOf(small), 25 * std::numbers::pi, 0.15);
  const Rings all = *stage.service().RegionWithin(Disc{0.5}, {10, 15}, 1e9, {}, 0.1);
  EXPECT_EQ(all.size(), 2U);
  EXPECT_NEAR(SignedAreaOf(all), 39 * 29 - std::numbers::pi, 0.4);
  EXPECT_TRUE(stage.service().RegionWithin(Disc{0.5}, {10, 15}, 0)->empty());
}

TEST(Region, PaysATollOnceOnEntryAndTakesOneWayLinksForwardOnly) {
  Config config;
  config.profiles["p"] = {.toll = {{"yard", 3}}};
  Stage stage({Area{Box{{12, -1}, {16, 31}}, {"yard"}},
               Link{.from = {8, 15}, .to = {33, 15}, .cost = 4, .one_way = true},
               Link{.from = {33, 27}, .to = {10, 17}, .cost = 1, .one_way = true}},
              config);
  const Rings outside = *stage.service().RegionWithin(Disc{0.5}, {10, 15}, 10, {"p"});
  EXPECT_EQ(outside.size(), 2U);
  for (const Point rim : {Point{17, 15}, Point{37, 15}, Point{29, 15}})
    EXPECT_LT(GapToOutline(outside, rim), 0.02);
  EXPECT_FALSE(Encloses(outside, {33, 27}));
  const Rings inside = *stage.service().RegionWithin(Disc{0.5}, {14, 15}, 5, {"p"});
  EXPECT_NEAR(SignedAreaOf(inside), 25 * std::numbers::pi, 0.15);
}

// The world is one tile, whose own waypoints on the mud's edge are hundreds apart.
TEST(Region, LeavesCostlyGroundByTheNearEdgeInAVastTile) {
  Config config;
  config.profiles["p"] = {.cost = {{"mud", 3}}};
  World world = *World::InBounds({{0, 0}, {4000, 4000}});
  world.Add(Area{Box{{100, 100}, {3900, 2000}}, {"mud"}});
  const Rings rings =
      *Service(std::move(world), config).RegionWithin(Disc{0.5}, {1234, 1999}, 20, {"p"});
  // By Snell's law, the way to the edge adds sqrt(3 * 3 - 1) to a walk along it.
  const double along = 20 - std::sqrt(8.0);
  for (const double side : {-1.0, 1.0}) {
    EXPECT_TRUE(Encloses(rings, {1234 + side * (along - 1), 2001}));
    EXPECT_FALSE(Encloses(rings, {1234 + side * (along + 1), 2001}));
  }
}

TEST(Region, NamesTheCauseOfARefusal) {
  Stage stage({Obstacle{Box{{1, 1}, {5, 5}}}});
  const auto refusal = [&](Point from, double cost, double spacing) {
    const Result<Rings> rings = stage.service().RegionWithin(Disc{0.5}, from, cost, {}, spacing);
    return rings ? "" : rings.error().message;
  };
  EXPECT_NE(refusal({3, 3}, 5, 0).find("does not fit"), std::string::npos);
  EXPECT_NE(refusal({std::nan(""), 9}, 5, 0).find("the start"), std::string::npos);
  EXPECT_NE(refusal({9, 9}, -1, 0).find("the cost"), std::string::npos);
  EXPECT_NE(refusal({9, 9}, 5, std::nan("")).find("the spacing"), std::string::npos);
  EXPECT_NE(refusal({9, 9}, 5, 1e-300).find("wider spacing"), std::string::npos);
  EXPECT_FALSE(stage.service().RegionWithin(Disc{0.5}, {9, 9}, 5, {"unknown"}));
}

TEST(RandomRegions, HoldWhatTheRoadmapReachesAndNoMore) {
  int inside = 0;
  for (const std::uint64_t seed : Seeds(40)) {
    SCOPED_TRACE("TUSK_SEED=" + std::to_string(seed));
    Random random(seed);
    const Map map = seed % 8 == 7 ? Patchwork(seed, 2, 2) : scenes::Messy(seed, {12});
    const oracle::Solids solids(map);
    const Body body = seed % 3 == 0 ? AnyConvex(random) : AnyDisc(random);
    const Point from = AnyFit(random, map.bounds, solids, body);
    // The roadmap cannot leave from a point that lies on a wall.
    if (solids.Clearance(body, from, from, 1) <= 0) continue;
    const oracle::Roadmap inner(solids, body, oracle::Bound::kInner, from);
    const oracle::Roadmap outer(solids, body, oracle::Bound::kOuter, from);
    const double cost = random.Between(3, 35);
    const double spacing = cost / 40;
    const Result<Rings> rings = Open(map).RegionWithin(body, from, cost, {}, spacing);
    ASSERT_TRUE(rings);
    ForEachSide(*rings, [&](Point corner, Point /*next*/) {
      EXPECT_GE(solids.Clearance(body, corner, corner), -oracle::AllowedOverlap(body));
      EXPECT_LE(inner.LengthTo(corner), cost + 1e-3);
    });
    // A place is judged if the samples round it are all well within the cost.
    const double most = 0.98 * cost - oracle::RoundedHull(body).Reach();
    for (int i = 0; i < 200; ++i) {
      const Point p = random.In(map.bounds);
      if (outer.LengthTo(p) + 1.5 * spacing < most &&
          solids.Clearance(body, p, p, 9) > 1.5 * spacing) {
        EXPECT_TRUE(Encloses(*rings, p)) << p.x << "," << p.y;
        ++inside;
      }
    }
  }
  EXPECT_GT(inside, 10 * std::ssize(Seeds(40)));
}

// The cost of the library's own path, as the oracles judge it: infinite if it collides.
double JudgedCost(const oracle::Terrain& terrain, const Body& body, const PathUpdate& path) {
  if (path.status != Status::kFound ||
      terrain.solids().Clearance(body, path.points, path.links) < -oracle::AllowedOverlap(body))
    return internal::kInfinity;
  return terrain.CostOf(path.points, path.links, 0);
}

// The oracle's cost is that of a real path, but for a body 2% too large, which can miss a far
// cheaper way. So any path that stands up to the oracles also shows that a place is within reach.
TEST(RandomRegions, FollowCostsTollsAndLinks) {
  Config config;
  config.profiles["p"] = {.cost = {{"mud", 3}, {"road", 0.5}},
                          .toll = {{"door", 4}, {"private", 2}}};
  const Disc body{0.3};
  int inside = 0;
  std::vector<std::uint64_t> seeds = Seeds(8);
  // A start near the edge of mud, and a gap beside a toll that only just admits the body.
  seeds.insert(seeds.end(), {1125, 1248});
  for (const std::uint64_t seed : seeds) {
    SCOPED_TRACE("TUSK_SEED=" + std::to_string(seed));
    Random random(seed);
    const Map map = scenes::Messy(seed, {5, 4, 3});
    const oracle::Terrain terrain(map, config, {"p"});
    const Point from = AnyFit(random, map.bounds, terrain.solids(), body);
    const double cost = random.Between(10, 20);
    const Service service = Open(map, config);
    const Result<Rings> rings = service.RegionWithin(body, from, cost, {"p"}, 0.1);
    ASSERT_TRUE(rings);
    for (int i = 0; i < 16; ++i) {
      const Point p = AnyFit(random, map.bounds, terrain.solids(), body);
      if (GapToOutline(*rings, p) < 0.15 || terrain.solids().Clearance(body, p, p, 1) < 0.15)
        continue;
      const PathUpdate path = service.FindNow({from, p, body, {"p"}});
      const double cheapest =
          std::min(terrain.CheapestCost(body, from, p), JudgedCost(terrain, body, path));
      if (Encloses(*rings, p)) {
        EXPECT_LT(cheapest, 1.03 * cost) << p.x << "," << p.y;
        ++inside;
      } else {
        EXPECT_GT(cheapest, 0.9 * cost) << p.x << "," << p.y;
      }
    }
  }
  EXPECT_GT(inside, 2 * std::ssize(seeds));
}

}  // namespace
}  // namespace tusk::test
