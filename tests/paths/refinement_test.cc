// Refinement, against the oracle's shortest paths.
#include <gtest/gtest.h>

#include "core/base/hash.h"
#include "tests/paths/stage.h"
#include "tests/support/roadmap.h"
#include "tools/scenes/scenes.h"

namespace tusk::test {
namespace {

TEST(Refinement, EndsAtTheShortestPath) {
  const Map map = scenes::Level(5, 70);
  const oracle::Solids solids(map);
  const Service service = Open(map);
  internal::Random random(2);
  int measured = 0;
  for (int origin = 0; origin < 3; ++origin) {
    const Point from = service.NearestFit(Disc{0.6}, random.In(map.bounds), 50).value_or(Point{});
    const oracle::Roadmap roadmap(solids, Disc{0.5}, oracle::Bound::kOuter, from);
    for (int trip = 0; trip < 40; ++trip) {
      const Point to = random.In(map.bounds);
      if (roadmap.LengthTo(to) == oracle::kNoWay) continue;
      const PathUpdate path =
          service.FindNow({.from = from, .to = to, .body = Disc{0.5}, .refine = true});
      EXPECT_LE(path.length, 1.003 * roadmap.LengthTo(to));
      EXPECT_LE(path.length, service.FindNow({from, to, Disc{0.5}}).length * 1.0002);
      EXPECT_TRUE(service.IsClear(Disc{0.5}, path));
      ++measured;
    }
  }
  EXPECT_GE(measured, 40);
}

TEST(Refinement, HandsOutOneWholePartialPathAndThenYields) {
  const scenes::Scene maze = scenes::Maze(1);
  for (const bool lockstep : {false, true}) {
    Config config{.service = {.threads = false, .lockstep = lockstep}, .search = {.refine = true}};
    Service service = Open(maze.map, config);
    service.Request({maze.from, maze.to, Disc{0.5}});
    std::vector<PathUpdate> whole;
    while (service.open_requests() > 0) {
      for (const PathUpdate& update : service.Tick()) {
        if (update.points.back() == maze.to) whole.push_back(update);
      }
    }
    ASSERT_GE(whole.size(), 2U);
    EXPECT_EQ(ToString(whole[whole.size() - 2].status), "partial");
    EXPECT_EQ(ToString(whole.back().status), "found");
    EXPECT_NEAR(whole.back().length, whole[whole.size() - 2].length, 0.01 * whole.back().length);
  }
}

}  // namespace
}  // namespace tusk::test
