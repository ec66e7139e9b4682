// The questions that smoothing asks of a whole walk, against asking them one at a time.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/smooth/nearby_corners.h"
#include "core/world/world_state.h"
#include "tools/scenes/scenes.h"

namespace tusk::internal {
namespace {

class WalkQueries : public testing::TestWithParam<bool> {
 protected:
  Map map_ = scenes::Level(2, 200);
  World world_ = std::move(BuildWorld(map_)->world);
  std::shared_ptr<const Snapshot> snapshot_ = WorldState::Of(world_).Publish();
  Random random_{11};
};

TEST_P(WalkQueries, AWalkIsClearWhenEachOfItsSegmentsIs) {
  int clear_walks = 0;
  for (const Body& body :
       {Body(Disc{}), Body(Disc{0.5}), Body(Disc{4}), Body(Convex{{{-1, 0}, {1, 0}, {0, 2}}})}) {
    const BodyShape shape(body, snapshot_->epsilon());
    Collider collider(*snapshot_, shape, Rules::None(), GetParam());
    for (int round = 0; round < 200; ++round) {
      const Point start = random_.In(map_.bounds);
      std::vector<Point> walk;
      bool clear = true;
      // Few steps that are blocked are kept, so that one alone must be noticed in a long walk.
      for (Point at = start; walk.size() < 40;) {
        const Point next = NearestInBox(random_.In(Around(at, 15)), map_.bounds);
        const bool step_is_clear = collider.IsClear(at, next);
        if (!step_is_clear && random_.Below(60) > 0) continue;
        clear = clear && step_is_clear;
        walk.push_back(at = next);
      }
      ASSERT_EQ(collider.IsClear(start, walk), clear);
      clear_walks += clear ? 1 : 0;
    }
  }
  EXPECT_GT(clear_walks, 50);
  EXPECT_LT(clear_walks, 750);
}

TEST_P(WalkQueries, NoCornerInATriangleIsMissed) {
  const BodyShape body(Disc{0.5}, snapshot_->epsilon());
  Collider collider(*snapshot_, body, Rules::None(), GetParam());
  std::vector<const Vertex*> all;
  collider.EdgesIn(map_.bounds, all);
  NearbyCorners nearby;
  std::size_t inside = 0;
  for (int round = 0; round < 400; ++round) {
    const Box box = Intersection(Around(random_.In(map_.bounds), 40), map_.bounds);
    std::array corners{random_.In(box), random_.In(box), random_.In(box)};
    if (Cross(corners[1] - corners[0], corners[2] - corners[0]) < 0)
      std::swap(corners[0], corners[1]);
    std::array<Boundary, 3> sides;
    for (std::size_t i = 0; i < 3; ++i)
      sides[i] = {Left(Unit(corners[(i + 1) % 3] - corners[i])), corners[i]};
    const Strip strip{box, Center(box), {1, 0}, LongerSide(box)};
    if (round % 2 == 0) {
      nearby.Gather(collider, {map_.bounds, Center(map_.bounds), {1, 0}, LongerSide(map_.bounds)});
    } else {
      nearby.Release(collider);
    }
    std::set<std::pair<double, double>> visited;
    for (const Corner& corner : nearby.In(strip, sides)) visited.emplace(corner.at.x, corner.at.y);
    for (const Vertex* vertex : all) {
      const auto holds = [&](const Boundary& side) { return side.Holds(vertex->at, 0); };
      if (!collider.IsSolid(*vertex) || !std::all_of(sides.begin(), sides.end(), holds)) continue;
      ++inside;
      ASSERT_TRUE(visited.contains({vertex->at.x, vertex->at.y})) << round;
    }
  }
  EXPECT_GT(inside, 1000);
}

INSTANTIATE_TEST_SUITE_P(OnVectors, WalkQueries, testing::Bool());

}  // namespace
}  // namespace tusk::internal
