// Geometry that pathfinders commonly get wrong, with exact answers.
#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <numbers>

#include "tests/paths/stage.h"
#include "tools/scenes/scenes.h"

namespace tusk::test {
namespace {

constexpr double kPi = std::numbers::pi;

// From a point `away` from a circle's centre to the opposite one, round the circle.
double RoundACircle(double away, double radius) {
  return 2 * std::sqrt(away * away - radius * radius) + 2 * radius * std::asin(radius / away);
}

// A wall across the stage from y = 14 to 16, with a gap.
std::vector<Feature> Doorway(double left, double right) {
  return {Obstacle{Box{{0, 14}, {left, 16}}}, Obstacle{Box{{right, 14}, {40, 16}}}};
}

TEST(AwkwardScenes, OpenGroundNeedsNoBend) {
  const Stage stage({});
  EXPECT_EQ(stage.ExpectCost({{35, 3}, {3, 27}, Disc{2}}, 40).points.size(), 2U);
  EXPECT_EQ(stage.ExpectCost({{7, 9}, {7, 9}, Disc{2}}, 0).length, 0);
}

TEST(AwkwardScenes, ABadRequestHarmsNoLaterOne) {
  Stage stage({});
  const double nan = std::numeric_limits<double>::quiet_NaN();
  const Convex dart{{{0, 0}, {2, 1}, {0, 2}, {1, 1}}};
  for (const PathRequest& bad : {PathRequest{{5, 5}, {9, 8}, Disc{-0.25}},
                                 {{5, nan}, {9, 8}},
                                 {{5, 5}, {9, 8}, dart},
                                 {{5, 5}, {9, 8}, Disc{}, {"nobody"}},
                                 {.from = {5, 5}, .to = {9, 8}, .range = -1}}) {
    const PathUpdate answer = stage.service().FindNow(bad);
    EXPECT_EQ(answer.status, Status::kInvalid);
    EXPECT_NE(answer.reason, "");
  }
  stage.ExpectCost({{5, 5}, {9, 8}}, 5);
}

TEST(AwkwardScenes, EndsOutOfBounds) {
  const Stage stage({});
  EXPECT_EQ(stage.Ask({{20, 33}, {20, 10}}).status, Status::kStartBlocked);
  stage.ExpectStop({{20, 10}, {-500, -70}, Disc{2}}, {2, 2});
}

TEST(AwkwardScenes, EveryPartOfARingThatCrossesItselfBlocks) {
  const Stage stage({Obstacle{Polygon{{{14, 10}, {29, 10}, {14, 20}, {29, 20}}}}});
  stage.ExpectCost({{20, 4}, {20, 26}}, Along({{20, 4}, {14, 10}, {14, 20}, {20, 26}}));
  EXPECT_EQ(stage.Ask({{21, 11}, {2, 2}}).status, Status::kStartBlocked);
  EXPECT_EQ(stage.Ask({{21, 19}, {2, 2}}).status, Status::kStartBlocked);
}

TEST(AwkwardScenes, TheClosestPointIsWhereAnAgentStays) {
  const Stage stage({Obstacle{Wall{{{-5, 5}, {25, 35}}}}});
  const Point closest{10 + std::sqrt(0.5), 20 - std::sqrt(0.5)};
  const PathUpdate first = stage.ExpectStop({{30, 20}, {5, 25}, Disc{1}}, closest);
  ASSERT_TRUE(first.closest);
  EXPECT_NEAR(stage.ExpectStop({*first.closest, {5, 25}, Disc{1}}, closest).length, 0, 1e-3);
}

TEST(AwkwardScenes, TipsThatMeetLeaveNoGap) {
  const Stage stage({Obstacle{Polygon{{{20, 15}, {12, 12}, {12, 18}}}},
                     Obstacle{Polygon{{{20, 15}, {31, 18}, {31, 12}}}}});
  stage.ExpectCost({{20, 10}, {20, 20}}, Along({{20, 10}, {12, 12}, {12, 18}, {20, 20}}));
}

TEST(AwkwardScenes, ACorridorExactlyAsWideAsTheBodyIsOpen) {
  const Stage stage(Doorway(17, 20));
  stage.ExpectCost({{18.5, 4}, {18.5, 26}, Disc{1.5}}, 22);
  // A quarter turn round each jamb.
  stage.ExpectCost({{7, 12.5}, {30, 17.5}, Disc{1.5}}, 22 + 1.5 * kPi);
  EXPECT_EQ(stage.Ask({{5, 3}, {33, 26}, Disc{1.5}}).status, Status::kFound);
  EXPECT_EQ(stage.Ask({{18.5, 4}, {18.5, 26}, Disc{1.51}}).status, Status::kUnreachable);
}

TEST(AwkwardScenes, DetailSurvivesFarFromTheOrigin) {
  const auto far = [](double x, double y) { return Point{x - 30000000.125, y + 8000000.375}; };
  Stage stage({Obstacle{Circle{far(3, 2), 0.25}}}, {}, {far(0, 0), far(6, 4)});
  const PathUpdate path = stage.service().FindNow({far(2, 2), far(4, 2), Disc{0.25}});
  EXPECT_EQ(path.status, Status::kFound);
  EXPECT_NEAR(path.length / RoundACircle(1, 0.5), 1.005, 0.0055);
}

TEST(AwkwardScenes, AGapBetweenHugePillarsIsFound) {
  const Stage stage({Obstacle{Circle{{-30.31, 15}, 50}}, Obstacle{Circle{{70.31, 15}, 50}}});
  EXPECT_EQ(stage.Ask({{18.5, 1}, {21.5, 29}, Disc{0.3}}).status, Status::kFound);
  EXPECT_EQ(stage.Ask({{18.5, 1}, {21.5, 29}, Disc{0.315}}).status, Status::kUnreachable);
}

TEST(AwkwardScenes, ACornerThatBarelyShowsThroughAWallShutsNothing) {
  const Wall zigzag{{{4.951, 13.224}, {10.875, 13.692}, {6.774, 5.344}, {11.887, 18.561}}};
  const Polygon inner{{{1.834, 10.403}, {3.857, 10.198}, {5.456, 9.316}, {4.878, 7.634}}};
  const Polygon outer{
      {{0.01, 11.059}, {2.536, 13.121}, {5.255, 11.203}, {5.559, 8.332}, {4.176, 5.557}, {-2, 7}}};
  const Stage stage({Obstacle{zigzag}, Obstacle{inner}, Obstacle{outer}});
  EXPECT_EQ(stage.Ask({{12.5, 12.2}, {6.1, 12.1}, Disc{1}}).status, Status::kFound);
}

// The way crosses over from one arc to the other, where the corners round them overlap.
TEST(AwkwardScenes, AnSBendBetweenTwoCornersIsFound) {
  const Polygon hook{
      {{9.917, 13.377}, {8.128, 15.334}, {6.811, 12.021}, {9.881, 18.366}}, {}, 0.485};
  const Stage stage(
      {Obstacle{hook}, Obstacle{Box{{10, 6}, {18, 12}}}, Obstacle{Box{{4, 16}, {14, 22}}}});
  EXPECT_LT(stage.Ask({{4.201, 14.708}, {23.25, 15.273}, Disc{0.406}}).length, 21.6);
}

TEST(AwkwardScenes, ASlitIsFoundWhereverItIs) {
  for (int i = 0; i < 25; ++i) {
    const double left = 1.377 + 1.4142 * i;
    const Stage stage(Doorway(left, left + 0.8 * 1.021));
    EXPECT_EQ(stage.Ask({{20, 2}, {11, 28}, Disc{0.4}}).status, Status::kFound) << left;
  }
}

TEST(AwkwardScenes, ObstaclesActAsTheirUnion) {
  const Obstacle clockwise{Polygon{{{10, 10}, {10, 18}, {24, 18}, {24, 10}}}};
  const Obstacle counter{Polygon{{{16, 14}, {33, 14}, {33, 21}, {16, 21}}}};
  const Stage stage({clockwise, counter, clockwise});
  stage.ExpectCost({{19, 4}, {19, 27}}, Along({{19, 4}, {10, 10}, {10, 18}, {19, 27}}));
  EXPECT_EQ(stage.Ask({{20, 16}, {2, 2}}).status, Status::kStartBlocked);
  EXPECT_EQ(stage.Ask({{12, 12}, {2, 2}}).status, Status::kStartBlocked);
}

TEST(AwkwardScenes, RoundObstaclesAreTrulyRound) {
  Stage({Obstacle{Circle{{20, 15}, 6}}})
      .ExpectCost({{20, 3}, {20, 27}, Disc{1}}, RoundACircle(12, 7));
  Stage({Obstacle{Capsule{{15, 15}, {25, 15}, 2}}})
      .ExpectCost({{10, 15}, {30, 15}}, RoundACircle(5, 2) + 10);
}

TEST(AwkwardScenes, SeamsAreShutEvenToAPoint) {
  const Stage stage({Obstacle{Box{{0, 14}, {13, 16}}}, Obstacle{Box{{13, 14}, {22, 16}}},
                     Obstacle{Wall{{{22, 15}, {31, 15}}}}, Obstacle{Wall{{{31, 15}, {40, 15}}}}});
  stage.ExpectStop({{13, 3}, {13, 27}}, {13, 14});
  stage.ExpectStop({{31, 3}, {31, 27}}, {31, 15});
  stage.ExpectStop({{0, 3}, {0, 27}}, {0, 14});
}

TEST(AwkwardScenes, EachSizeGetsItsOwnAnswer) {
  const Stage stage(Doorway(25, 27));
  Random random(1);
  for (int i = 0; i < 200; ++i) {
    const double radius = i % 2 == 0 ? random.Between(0.6, 0.98) : random.Between(1.002, 1.4);
    EXPECT_EQ(stage.Ask({{4, 4}, {9, 26}, Disc{radius}}).status,
              radius < 1 ? Status::kFound : Status::kUnreachable)
        << radius;
  }
}

TEST(AwkwardScenes, ASnapMovesToTheNearSideAndNeverAcross) {
  const Stage stage({Obstacle{Box{{0, 14}, {40, 17}}}});
  PathRequest request{{12, 16}, {12, 25}, Disc{1}};
  EXPECT_EQ(stage.Ask(request).status, Status::kStartBlocked);
  request.snap = 5;
  stage.ExpectCost(request, 7);
  request.to = {12, 3};
  stage.ExpectStop(request, {12, 18});
  stage.ExpectCost({{12, 17.95}, {12, 25}, Disc{1}}, 7);
  EXPECT_EQ(stage.Ask({{12, 17.85}, {12, 25}, Disc{1}}).status, Status::kStartBlocked);
}

TEST(AwkwardScenes, EndsThatTouchAreOutside) {
  const Stage stage({Obstacle{Box{{15, 10}, {25, 16}}}});
  stage.ExpectCost({{18, 10}, {19, 16}}, 3 + 6 + 4);
  stage.ExpectCost({{15, 10}, {25, 16}}, 16);
  stage.ExpectCost({{18, 8}, {19, 18}, Disc{2}}, 3 + 6 + 4 + 2 * kPi);
}

TEST(AwkwardScenes, AWallWithNoThicknessBlocks) {
  const Stage stage({Obstacle{Wall{{{0, 15}, {12, 15}, {28, 15}}}}});
  stage.ExpectCost({{12, 3}, {12, 27}}, 40);
  stage.ExpectCost({{8, 14.999}, {8, 15.001}}, 40);
}

TEST(AwkwardScenes, TrapsAndMazes) {
  for (const scenes::Scene& scene : {scenes::UTrap(), scenes::Maze(1, 9)}) {
    const Service service = Open(scene.map);
    for (const double radius : {0.0, 0.5, 1.0}) {
      EXPECT_EQ(Judged(service, scene.map, {scene.from, scene.to, Disc{radius}}).status,
                Status::kFound)
          << radius;
    }
  }
}

}  // namespace
}  // namespace tusk::test
