// The small queries on random scenes: vector instructions against scalar ones against the oracle.
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/geometry/vec.h"
#include "tests/paths/goal_region.h"
#include "tests/paths/trial.h"
#include "tests/support/roadmap.h"
#include "tools/common/json_line.h"
#include "tools/scenes/scenes.h"

namespace tusk::test {
namespace {

using oracle::Apart;
using scenes::Chance;
using tools::ToJson;

// One body in one scene. The views see both through `by`.
struct Arena {
  explicit Arena(std::uint64_t seed)
      : random(seed),
        map(scenes::Messy(seed, {4 + static_cast<int>(random.Below(20))})),
        solids(map),
        body(seed % 16 == 15       ? AnyOval(random, 13 + static_cast<int>(seed % 50))
             : Chance(random, 0.6) ? AnyDisc(random)
                                   : AnyConvex(random)),
        by(Chance(random, 0.5) ? AnySimilarity(random) : scenes::Similarity{}),
        vector(View(true)),
        scalar(View(false)) {}

  BodyView View(bool vector_sweeps) const {
    return *Open(by.Apply(map), {.search = {.vector_sweeps = vector_sweeps}})
                .ViewFor(by.Apply(body));
  }

  // Whether the body must be let through, must be stopped, or is too close to call.
  std::optional<bool> MustBeClear(Point from, Point to) const {
    const double clearance = solids.Clearance(body, from, to, 1);
    if (clearance < -oracle::AllowedOverlap(body)) return false;
    if (clearance > kNear || (Reach() > 0.1 && clearance > -1e-9)) return true;
    return std::nullopt;
  }

  // Half pass a corner at very nearly the distance where the body touches it.
  std::pair<Point, Point> AnyMove() {
    if (Chance(random, 0.5)) {
      return {AnyFit(random, map.bounds, solids, body), AnyPoint(random, map.bounds)};
    }
    const oracle::RoundedHull hull(body);
    const oracle::Solids::Edge& edge = solids.edges()[random.Below(solids.edges().size())];
    const Point center =
        oracle::Minus(edge.ends[0], hull.corners[random.Below(hull.corners.size())]);
    const double turns = random.Between(0, 1);
    const double off = random.Between(-4, 4) * oracle::AllowedOverlap(body);
    const Point graze = oracle::OnCircle(center, edge.radius + hull.radius + off, turns);
    return {oracle::OnCircle(graze, random.Between(0, 6), turns + 0.25),
            oracle::OnCircle(graze, random.Between(0, 6), turns - 0.25)};
  }

  double Reach() const { return oracle::RoundedHull(body).Reach(); }

  Random random;
  Map map;
  oracle::Solids solids;
  Body body;
  scenes::Similarity by;
  BodyView vector;
  BodyView scalar;
};

// Stops at the first failure, which would otherwise be repeated thousands of times.
void ForEachMove(std::uint64_t scenes, int moves,
                 const std::function<void(Arena&, Point, Point)>& check) {
  for (const std::uint64_t seed : Seeds(scenes)) {
    Arena arena(seed);
    for (int i = 0; i < moves; ++i) {
      const auto [from, to] = arena.AnyMove();
      check(arena, from, to);
      ASSERT_FALSE(testing::Test::HasFailure())
          << "TUSK_SEED=" << seed << " TUSK_SCENES=1: from " << ToJson(from) << " to " << ToJson(to)
          << ", reach " << arena.Reach() << ", scale " << arena.by.scale << ", shift "
          << ToJson(arena.by.shift);
    }
  }
}

TEST(RandomSweeps, FitsAndIsClear) {
  ForEachMove(150, 100, [](Arena& arena, Point from, Point to) {
    const bool fits = arena.vector.Fits(arena.by.Apply(to));
    EXPECT_EQ(fits, arena.scalar.Fits(arena.by.Apply(to)));
    EXPECT_EQ(fits, arena.MustBeClear(to, to).value_or(fits));
    const bool clear = arena.vector.IsClear(arena.by.Apply(from), arena.by.Apply(to));
    EXPECT_EQ(clear, arena.scalar.IsClear(arena.by.Apply(from), arena.by.Apply(to)));
    EXPECT_EQ(clear, arena.MustBeClear(from, to).value_or(clear));
  });
}

TEST(RandomSweeps, GoUntilTheBodyTouches) {
  ForEachMove(100, 60, [](Arena& arena, Point from, Point to) {
    const double share = arena.vector.Sweep(arena.by.Apply(from), arena.by.Apply(to));
    EXPECT_EQ(share, arena.scalar.Sweep(arena.by.Apply(from), arena.by.Apply(to)));
    EXPECT_TRUE(share >= 0 && share <= 1) << share;
    const Point stop = oracle::PartWay(from, to, share);
    if (share > 0) {
      EXPECT_NE(arena.MustBeClear(from, stop), false) << share;
    }
    const Point beyond = oracle::PartWay(from, to, std::min(1.0, share + 0.01));
    if (share < 1) {
      EXPECT_NE(arena.MustBeClear(from, beyond), true) << share;
    }
  });
}

// The oracle's clearance from the obstacle named, alone, is zero there and grows along the normal.
TEST(RandomSweeps, CastsNameWhatTheyHitAndItsNormal) {
  int obstacles_hit = 0;
  for (const std::uint64_t seed : Seeds(100)) {
    SCOPED_TRACE("TUSK_SEED=" + std::to_string(seed));
    Arena arena(seed);
    World world =
        std::move(BuildWorld({.bounds = arena.map.bounds, .floor = arena.map.floor})->world);
    std::vector<ObstacleId> ids;
    for (const MapFeature& item : arena.map.features) {
      ids.push_back(world.Add(Circle{{1, 1}, 1}));
      ASSERT_TRUE(world.Replace(ids.back(), item.feature) && world.Move(ids.back(), {}));
    }
    BodyView view = *Service(std::move(world)).ViewFor(arena.body);
    for (int i = 0; i < 40; ++i) {
      const auto [from, to] = arena.AnyMove();
      const std::optional<SweepHit> hit = view.Cast(from, to);
      ASSERT_EQ(!hit, arena.MustBeClear(from, to).value_or(!hit));
      if (!hit) continue;
      Map culprit{.bounds = arena.map.bounds, .floor = arena.map.floor};
      if (hit->obstacle) {
        const auto index =
            static_cast<std::size_t>(std::ranges::find(ids, hit->obstacle) - ids.begin());
        culprit = {.bounds = internal::Around({}, 1000),
                   .features = {arena.map.features.at(index)}};
        ++obstacles_hit;
      }
      const oracle::Solids alone(culprit);
      const double near = oracle::AllowedOverlap(arena.body) + kNear;
      ASSERT_LE(alone.Clearance(arena.body, hit->at, hit->at, 1), near);
      ASSERT_EQ(hit->normal == Point{}, !view.Fits(from));
      if (!view.Fits(from)) continue;
      ASSERT_NE(arena.MustBeClear(from, hit->at), false);
      ASSERT_LE(Apart(hit->at, oracle::PartWay(from, to, hit->share)), kNear);
      ASSERT_NEAR(internal::Length(hit->normal), 1, 1e-9);
      ASSERT_LT(internal::Dot(hit->normal, to - from), 1e-6);
      // The obstacle may be concave, so it is enough that one of its edges lies that way.
      const Point out = hit->at + hit->normal;
      ASSERT_TRUE(std::ranges::any_of(alone.edges(), [&](const oracle::Solids::Edge& edge) {
        const oracle::Solids one(
            {.bounds = internal::Around({}, 1000),
             .features = {{Obstacle{Capsule{edge.ends[0], edge.ends[1], edge.radius}}}}});
        return one.Clearance(arena.body, hit->at, hit->at, 2) <= near &&
               one.Clearance(arena.body, out, out, 2) >= 1 - near;
      }));
    }
  }
  EXPECT_GT(obstacles_hit, 10 * std::ssize(Seeds(100)));
}

// Each slide starts where the last ended, so most begin in contact with a wall.
TEST(RandomSweeps, SlidesNeverCrossAWall) {
  ForEachMove(100, 12, [](Arena& arena, Point from, Point to) {
    const Point move = (to - from) * 0.4;
    Point at = arena.by.Apply(from);
    const bool fits = arena.vector.Fits(at);
    for (int i = 0; i < 6; ++i) {
      const Point before = arena.by.Undo(at);
      std::vector<Point> way;
      const Point end = arena.vector.Slide(at, arena.by.Apply(before + move), &way);
      ASSERT_TRUE(way.front() == at && way.back() == end && (fits || end == at));
      if (!fits) return;
      double length = 0;
      for (std::size_t k = 1; k < way.size(); ++k) {
        EXPECT_NE(arena.MustBeClear(arena.by.Undo(way[k - 1]), arena.by.Undo(way[k])), false);
        length += Apart(way[k - 1], way[k]) / arena.by.scale;
      }
      const double slack = 10 * oracle::AllowedOverlap(arena.body);
      EXPECT_LE(length, internal::Length(move) + slack);
      EXPECT_LE(Apart(arena.by.Undo(end), before + move), internal::Length(move) + slack);
      EXPECT_TRUE(arena.vector.Fits(end));
      at = end;
    }
  });
}

// The wall is a row of boxes at any angle, with a stop at its end.
TEST(RandomSweeps, SlidesKeepTheirPartAlongAWallAndPassItsSeams) {
  for (const std::uint64_t seed : Seeds(100)) {
    SCOPED_TRACE("TUSK_SEED=" + std::to_string(seed));
    Random random(seed);
    const Point along = scenes::Heading(seed % 2 == 0 ? 0 : random.Between(0, 1));
    const Point out = internal::Left(along);
    Map map{.bounds = internal::Around({}, 100)};
    for (int i = -5; i < 30; ++i)
      scenes::AddObstacle(map, scenes::Rectangle(along * i - out, {0.5, 1}, along));
    scenes::AddObstacle(map, scenes::Rectangle(along * 30, {1, 9}, along));
    const Body body = seed % 3 == 0 ? AnyConvex(random) : AnyDisc(random);
    BodyView view = *Open(map).ViewFor(body);
    const Point move = along * 0.2 - out * random.Between(0.1, 2);
    Point at = out * 4;
    for (int i = 0; i < 100; ++i) at = view.Slide(at, at + move);
    // Corners are rounded to thousandths, so the boxes of a slanting wall are each a little askew.
    EXPECT_NEAR(internal::Dot(at, along), 20, seed % 2 == 0 ? 0.001 : 0.2);
    EXPECT_LE(oracle::Solids(map).Clearance(body, at, at, 1), kNear);
    for (int i = 0; i < 100; ++i) at = view.Slide(at, at + move);
    for (const Point into : {along, -out}) EXPECT_LT(view.Sweep(at, at + into), 0.01);
  }
}

TEST(RandomSweeps, NearestFitIsTheNearest) {
  ForEachMove(40, 6, [](Arena& arena, Point /*from*/, Point at) {
    const oracle::Barriers roomy(arena.solids, arena.body, oracle::Bound::kOuter);
    double best = roomy.IsFree(at) ? 0 : std::numeric_limits<double>::infinity();
    for (const Point p : roomy.RimPointsFor(at)) {
      if (Apart(p, at) < best && roomy.IsFree(p)) best = Apart(p, at);
    }
    const double reach = arena.random.Between(0.1, 6);
    const std::optional<Point> fit =
        arena.vector.NearestFit(arena.by.Apply(at), reach * arena.by.scale);
    if (!fit) {
      EXPECT_GT(best, reach - kNear);
      return;
    }
    const Point place = arena.by.Undo(*fit);
    EXPECT_NE(arena.MustBeClear(place, place), false);
    EXPECT_TRUE(arena.vector.Fits(*fit));
    EXPECT_LE(Apart(place, at), std::min(reach, 1.01 * best) + kNear);
  });
}

}  // namespace
}  // namespace tusk::test
