// Bodies, profiles, links and goals, with exact answers.
#include <gtest/gtest.h>

#include <cmath>
#include <set>
#include <utility>

#include "tests/paths/stage.h"
#include "tests/support/driving.h"

namespace tusk::test {
namespace {

const Config kConfig{.profiles = {{"cart", {.cost = {{"marsh", 8}, {"road", 0.25}}}},
                                  {"boots", {.cost = {{"marsh", 1.05}}}},
                                  {"skis", {.cost = {{"marsh", 4.0 / 3}}}},
                                  {"thrifty", {.toll = {{"bridge", 70}}}},
                                  {"duck", {.allow = {"river"}, .cost = {{"river", 3}}}},
                                  {"thief", {.forbid = {"watched"}}},
                                  {"vampire", {.forbid = {"sunlit", "river"}}},
                                  {"priest", {.allow = {"temple"}}}},
                     .tags = {.restricted = {"temple"}}};

Box Band(double left, double right) { return {{left, 12}, {right, 18}}; }

// A point that crosses the bands at x = 10.
PathRequest Crossing(std::vector<std::string> profiles) {
  return {{10, 4}, {10, 26}, Disc{}, std::move(profiles)};
}
// The same, by way of this x.
double CrossingAt(double x) { return Along({{10, 4}, {x, 12}, {x, 18}, {10, 26}}); }

TEST(RulesScenes, EachProfileWeighsAnAreaItsOwnWay) {
  const Stage stage({Area{Band(4, 25), {"marsh"}}}, kConfig);
  for (int round = 0; round < 2; ++round) {
    stage.ExpectCost(Crossing({"cart"}), CrossingAt(4));
    EXPECT_NEAR(stage.ExpectCost(Crossing({"boots"}), 22.3).length, 22, 0.01);
    EXPECT_EQ(stage.ExpectCost(Crossing({}), 22).points.size(), 2U);
  }
}

TEST(RulesScenes, ACheapRoadIsWorthADetour) {
  const Stage stage({Area{Box{{13, 0}, {15, 30}}, {"road"}}}, kConfig);
  // The road is joined and left at the angle whose sine is its cost.
  stage.ExpectCost(Crossing({"cart"}), 22 * 0.25 + 2 * 3 * std::sqrt(1 - 0.25 * 0.25));
}

TEST(RulesScenes, APathBendsInTheMiddleOfAnEdge) {
  const Stage stage({Area{Box{{0, 12}, {40, 30}}, {"marsh"}}}, kConfig);
  // Sines of 4/5 and 3/5 obey Snell's law for this cost.
  stage.ExpectCost({{2, 3}, {26, 28}, Disc{}, {"skis"}}, 15 + 20 * 4.0 / 3);
}

TEST(RulesScenes, ATollIsPaidOnlyWhenItMustBe) {
  const Area bridge{Band(8, 12), {"bridge"}};
  const Obstacle left{Band(0, 8)};
  Stage({left, bridge, Obstacle{Band(12, 25)}}, kConfig)
      .ExpectCost(Crossing({"thrifty"}), CrossingAt(25));
  Stage({left, bridge, Obstacle{Band(12, 40)}}, kConfig).ExpectCost(Crossing({"thrifty"}), 22 + 70);
}

TEST(RulesScenes, AProfileOpensAnObstacleAtACost) {
  const Stage stage({Obstacle{Band(0, 40), {"river"}}}, kConfig);
  stage.ExpectStop(Crossing({}), {10, 12});
  stage.ExpectCost(Crossing({"duck"}), 16 + 6 * 3);
  stage.ExpectStop(Crossing({"duck", "vampire"}), {10, 12});
}

TEST(RulesScenes, ProfilesCombine) {
  const Stage stage({Area{Band(0, 13), {"watched"}}, Area{Band(13, 16), {"temple"}},
                     Area{Band(16, 25), {"sunlit"}}},
                    kConfig);
  stage.ExpectCost(Crossing({"vampire"}), 22);
  stage.ExpectCost(Crossing({"thief", "priest"}), CrossingAt(13));
  stage.ExpectCost(Crossing({"thief"}), CrossingAt(16));
  stage.ExpectCost(Crossing({"thief", "vampire"}), CrossingAt(25));
}

TEST(RulesScenes, ALongBodyPassesOnlyLengthwise) {
  const Stage stage({Obstacle{Band(0, 19)}, Obstacle{Band(19 + 1.6, 40)}});
  const Convex lengthwise{{{0, -3}, {0.75, 0}, {0, 3}, {-0.75, 0}}};
  const Convex crosswise{{{-3, 0}, {0, 0.75}, {3, 0}, {0, -0.75}}};
  EXPECT_EQ(stage.Ask({{10, 4}, {30, 26}, lengthwise}).status, Status::kFound);
  stage.ExpectStop({{10, 4}, {10, 26}, crosswise}, {10, 11.25});
}

TEST(RulesScenes, LinksGoOneWayAndMayBeatWalking) {
  const Stage stage(
      {Obstacle{Band(0, 40)}, Link{{10, 9}, {10, 22}, 2, true}, Link{{2, 2}, {38, 2}, 0.25}});
  const PathUpdate across = stage.ExpectCost(Crossing({}), 5 + 2 + 4);
  EXPECT_EQ(across.links, std::vector<std::size_t>{1});
  EXPECT_NEAR(across.length, 9, 1e-3);
  stage.ExpectStop({{10, 26}, {10, 4}}, {10, 18});
  stage.ExpectCost({{35, 6}, {5, 6}}, 5 + 0.25 + 5);
}

TEST(RulesScenes, ARangeReachesIntoAnObstacle) {
  const Stage stage({Obstacle{Circle{{20, 20}, 4}}});
  PathRequest request{.from = {20, 2}, .to = {20, 20}, .body = Disc{1}, .range = 7};
  stage.ExpectCost(request, 11);
  request.range = 5.02;
  stage.ExpectCost(request, 12.98);
  request.range = 4.9;
  EXPECT_EQ(stage.Ask(request).status, Status::kUnreachable);
}

TEST(RulesScenes, APathRoundAPillarEndsWhereItComesIntoRange) {
  const Stage stage({Obstacle{Circle{{10, 18}, 3}}});
  const PathRequest request{.from = {14, 19}, .to = {8.4, 13.5}, .body = Disc{0.02}, .range = 4.3};
  const PathUpdate path = stage.Ask(request);
  EXPECT_NEAR(oracle::Apart(path.points.back(), request.to), 4.3, 1e-3);
  EXPECT_LT(path.length, 3.9);
}

TEST(RulesScenes, APathEndsAtTheEdgeOfAPillarsShadowThoughAWallCutsItShort) {
  const Stage stage({Obstacle{Box{{14, 10}, {16, 16}}}, Obstacle{Circle{{14, 20}, 3}}});
  const PathRequest request{
      .from = {13, 16}, .to = {17.802, 19.737}, .range = 8.3, .clear_line = true};
  EXPECT_NEAR(stage.Ask(request).length, 1.433, 0.01);
}

TEST(RulesScenes, AClearLineMeansNoBitingThroughWalls) {
  const Stage stage({Obstacle{Wall{{{0, 15}, {14, 15}}}}});
  PathRequest request{.from = {13, 10}, .to = {10, 18}, .range = 9};
  stage.ExpectCost(request, 0);
  request.clear_line = true;
  // To the line of sight past the wall's end, which it meets 7.2 from the goal.
  stage.ExpectCost(request, 4.6);
}

TEST(RulesScenes, BackoffSparesWhoeverNeedsOnlyToGetNear) {
  Stage stage({Obstacle{Wall{{{17, 12}, {23, 12}, {23, 18}, {17, 18}, {17, 12}}}}});
  Service& service = stage.service();
  const auto ask = [&](std::uint64_t agent, double range) {
    return StatusOf(
        service,
        PathRequest{
            .from = {4, 15}, .to = {20, 15}, .body = Disc{0.5}, .range = range, .agent = agent});
  };
  for (std::uint64_t agent = 1; agent <= 12; ++agent) ask(agent, 0);
  EXPECT_EQ(ask(13, 0), Status::kBackedOff);
  EXPECT_EQ(ask(14, 4), Status::kFound);
}

TEST(RulesScenes, AnObstacleIsReachedWhenTheBodyTouchesIt) {
  Stage stage({});
  const ObstacleId barn = stage.service().Add(Box{{20, 10}, {30, 20}});
  const auto length = [&](const Body& body, double range) {
    return stage.service()
        .FindNow({.from = {5, 13}, .body = body, .goal = ToObstacle{barn}, .range = range})
        .length;
  };
  EXPECT_NEAR(length(Disc{1}, 0), 14, 0.03);
  EXPECT_NEAR(length(Disc{1}, 4), 11, 0.03);
  EXPECT_NEAR(length(Convex{{{-2, -1}, {2, -1}, {2, 1}, {-2, 1}}}, 0), 13, 0.05);
}

Config ForbiddingWater() {
  Config config;
  config.tags.restricted = {"water"};
  return config;
}

TEST(RulesScenes, AnObstacleIsSeenThroughASlitFromAcrossAMoat) {
  Stage stage({Obstacle{Wall{{{0, 3}, {3, 3}}}}, Obstacle{Wall{{{3.6, 3}, {40, 3}}}},
               Area{Box{{0, 3.5}, {40, 6}}, {"water"}}},
              ForbiddingWater(), {{0, -5}, {40, 30}});
  const ObstacleId target = stage.service().Add(Box{{0, -2}, {20, 0}});
  const PathUpdate path = stage.service().FindNow({.from = {30, 20},
                                                   .body = Disc{0.5},
                                                   .goal = ToObstacle{target},
                                                   .range = 8,
                                                   .clear_line = true});
  ASSERT_EQ(path.status, Status::kFound);
  EXPECT_NEAR(path.length, oracle::Apart({30, 20}, {3.6, 8}), 0.05);
}

TEST(RulesScenes, BackoffEndsWhenAFarWallStopsBlockingTheView) {
  const Polygon moat{{{2, 2}, {10, 2}, {10, 10}, {2, 10}}, {{{4, 4}, {8, 4}, {8, 8}, {4, 8}}}};
  std::vector<Feature> features{Area{moat, {"water"}}};
  // Enough posts, out of the line of sight, to part the world into tiles.
  for (int i = 0; i < 600; ++i)
    features.emplace_back(Obstacle{Circle{{1 + (i % 60) * 0.65, 14 + std::floor(i / 60.0)}, 0.1}});
  Stage stage(features, ForbiddingWater());
  Service& service = stage.service();
  const ObstacleId screen = service.Add(Wall{{{36, 1}, {36, 11}}});
  const auto ask = [&service] {
    return StatusOf(
        service,
        PathRequest{
            .from = {6, 6}, .to = {38, 6}, .body = Disc{0.5}, .range = 50, .clear_line = true});
  };
  for (int i = 0; i < 8; ++i) ASSERT_EQ(ask(), Status::kUnreachable);
  ASSERT_EQ(ask(), Status::kBackedOff);
  ASSERT_TRUE(service.Remove(screen));
  EXPECT_EQ(ask(), Status::kFound);
}

TEST(RulesScenes, TheCheapestGoalNeedNotBeTheNearest) {
  const Stage stage({Obstacle{Band(0, 36)}});
  const PathRequest request{.from = {10, 10},
                            .goal = ToAnyOf{{{10, 19}, {10, 15}, {30, 10}, {38, 1}}}};
  EXPECT_EQ(stage.ExpectCost(request, 20).goal_index, 2U);
}

TEST(RulesScenes, FleeingFromACornerMeansPassingTheThreat) {
  const Stage stage({}, {}, {{0, 0}, {40, 2}});
  stage.ExpectCost({.from = {2, 1}, .to = {5, 1}, .body = Disc{1}, .goal = AwayFrom{}, .range = 10},
                   13);
}

TEST(RulesScenes, WanderingFollowsItsSeedAndSpreads) {
  const Stage stage({Obstacle{Band(0, 40)}});
  std::set<std::pair<int, int>> cells;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    const PathRequest request{
        .from = {20, 9}, .to = {20, 9}, .body = Disc{0.5}, .goal = Wander{seed}, .range = 15};
    const PathUpdate path = stage.Ask(request);
    ASSERT_EQ(path.status, Status::kFound);
    EXPECT_TRUE(path.points.back() == stage.Ask(request).points.back());
    cells.emplace(path.points.back().x / 4, path.points.back().y / 4);
  }
  EXPECT_GE(cells.size(), 12U);
}

TEST(RulesScenes, AMarginIsKeptWhereThereIsRoom) {
  const Map post{.bounds = {{0, 0}, {40, 30}}, .features = {{Obstacle{Band(8, 25)}}}};
  const PathRequest request{.from = {12, 4}, .to = {12, 26}, .body = Disc{0.5}, .margin = 1};
  const PathUpdate path = Judged(Open(post), post, request);
  ASSERT_EQ(path.status, Status::kFound);
  EXPECT_NEAR(oracle::Solids(post).Clearance(request.body, path.points, {}, 5), 1, 0.05);
  const Stage narrow({Obstacle{Band(0, 20)}, Obstacle{Band(21.1, 40)}});
  EXPECT_EQ(narrow.Ask(request).status, Status::kFound);
}

}  // namespace
}  // namespace tusk::test
