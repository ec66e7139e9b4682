// The closest point to each kind of goal, and what spoils a standing answer.
#include <gtest/gtest.h>

#include "core/geometry/vec.h"
#include "tests/paths/stage.h"

namespace tusk::test {
namespace {

TEST(Closest, IsTheNearestToAnyOfTheGoals) {
  const Stage stage({Obstacle{Box{{0, 10}, {40, 12}}}});
  stage.ExpectStop({.from = {2, 2}, .body = Disc{0.5}, .goal = ToAnyOf{{{2, 20}, {30, 13}}}},
                   {30, 9.5});
}

TEST(Closest, IsTheNearestToAnyPartOfAnObstacle) {
  Service service =
      Open({.bounds = {{0, 0}, {40, 30}}, .features = {{Obstacle{Box{{0, 10}, {40, 12}}}}}});
  const ObstacleId slope = service.Add(Wall{{{2, 20}, {36, 14}}});
  const PathUpdate path =
      service.FindNow({.from = {2, 2}, .body = Disc{0.5}, .goal = ToObstacle{slope}});
  EXPECT_LT(oracle::Apart(path.closest.value_or(Point{}), {36, 9.5}), 0.01);
}

TEST(Closest, OfEquallyNearPlacesIsTheOneOnTheStartsSide) {
  for (const Shape& building : {Shape(Box{{15, 10}, {25, 20}}), Shape(Circle{{20, 15}, 5})}) {
    const Stage stage({Obstacle{building}});
    for (const Point side : {Point{1, 0}, {-1, 0}, {0, 1}, {0, -1}})
      stage.ExpectStop({Point{20, 15} + side * 12, {20, 15}, Disc{0.5}},
                       Point{20, 15} + side * 5.5);
  }
}

TEST(Closest, OfEquallyNearPlacesIsTheCheapestToReach) {
  // A wall that ends against the building's west face makes its north face the soonest reached.
  for (const bool hierarchy : {true, false}) {
    const Stage stage(
        {Obstacle{Box{{15, 10}, {25, 20}}}, Obstacle{Wall{{{6, 1.5}, {12, 18}, {15, 18}}}}},
        {.hierarchy = {.enabled = hierarchy}});
    stage.ExpectStop({{8, 16}, {20, 15}, Disc{0.5}}, {20, 20.5});
  }
}

TEST(Throttle, IsLiftedWhenTheLineOfSightIsBlocked) {
  Service service = Open({.bounds = {{0, 0}, {40, 30}}}, {.service = {.threads = false}});
  const PathRequest request{.from = {2, 15},
                            .to = {38, 15},
                            .body = Disc{0.5},
                            .range = 20,
                            .clear_line = true,
                            .agent = 1};
  const auto answer = [&] {
    service.Request(request);
    for (;;) {
      for (const PathUpdate& update : service.Tick()) {
        if (update.final()) return std::string(ToString(update.status));
      }
    }
  };
  EXPECT_EQ(answer(), "found");
  EXPECT_EQ(answer(), "throttled");
  service.Add(Circle{{30, 15}, 1});
  EXPECT_EQ(answer(), "found");
}

}  // namespace
}  // namespace tusk::test
