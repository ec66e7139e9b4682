// The small queries on random scenes: vector instructions against scalar ones against the oracle.
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <utility>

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
        body(Chance(random, 0.6) ? AnyDisc(random) : AnyConvex(random)),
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
