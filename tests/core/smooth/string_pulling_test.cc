#include "core/smooth/string_pulling.h"

#include <gtest/gtest.h>

#include <vector>

#include "core/base/hash.h"
#include "core/world/world_state.h"

namespace tusk::internal {
namespace {

// The walk goes round a post, and ends against it as deep as a sweep allows.
TEST(TautString, SettlesWhenABoxEndsJustInsideASideOfAGrownCorner) {
  World world = *World::InBounds(Around({}, 20));
  world.Add(Box{{0, 0}, {0.2, 0.2}});
  const auto snapshot = WorldState::Of(world).Publish();
  Random random(1);
  for (int i = 0; i < 200; ++i) {
    const Point half = random.In({{0.3, 0.3}, {1.5, 1.5}});
    const BodyShape body(Convex{{-half, {half.x, -half.y}, half, {-half.x, half.y}}},
                         snapshot->epsilon());
    Collider collider(*snapshot, body, Rules::None(), true);
    const Point end{random.Between(-half.x, half.x), -half.y * (1 - random.Between(0, 3.9e-4))};
    std::vector<Point> walk{{-half.x - 1, 4}, -half - Point{0.5, 0.5}, end};
    if (i % 2 == 1) std::swap(walk.front(), walk.back());
    ASSERT_TRUE(collider.IsClear(walk[0], walk));
    TautString string;
    ASSERT_TRUE(string.Pull(collider, walk)) << i;
    const auto pivots = string.pivots();
    const Pivot& bend = pivots[pivots[0].next];
    EXPECT_EQ(bend.center, -half) << i;
    EXPECT_EQ(bend.next, 2) << i;
  }
}

}  // namespace
}  // namespace tusk::internal
