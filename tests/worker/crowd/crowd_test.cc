// Agents one by one: orders, refinements, edits, links and mistakes.
#include <gtest/gtest.h>

#include <limits>

#include "tests/worker/crowd/crowd_stage.h"

namespace tusk {
namespace {

using enum AgentEventKind;
using internal::Distance;
using Events = std::vector<AgentEventKind>;

constexpr Disc kBody{Stage::kRadius};

Map Field() { return {.bounds = {{0, 0}, {40, 20}}}; }

Map FieldWith(const Shape& shape) {
  Map map = Field();
  scenes::AddObstacle(map, shape);
  return map;
}

Map TwoStoreys() {
  Map map = FieldWith(Wall{{{20, 0}, {20, 20}}});
  map.features.push_back({Link{.from = {10, 15}, .to = {30, 15}, .cost = 1}});
  return map;
}

double Shortest(const Stage& stage, Point from, Point to) {
  return stage.service.FindNow({.from = from, .to = to, .body = kBody}).length;
}

TEST(Crowd, WalksTheShortestPathAtItsSpeed) {
  Stage stage(FieldWith(Box{{15, 4}, {25, 18}}));
  const AgentId id = stage.Send({2, 10}, {38, 10});
  ASSERT_TRUE(stage.Settle(400));
  EXPECT_EQ(stage.At(id), (Point{38, 10}));
  EXPECT_EQ(stage.records[id].events, Events{kArrived});
  EXPECT_NEAR(stage.ticks, Shortest(stage, {2, 10}, {38, 10}) / Stage::kSpeed / Stage::kTick, 2);
}

TEST(Crowd, GetsOutOfTrapsAndMazesOnTheSmallestBudget) {
  for (const char* hierarchy : {"hierarchy.enabled=true", "hierarchy.enabled=false"}) {
    for (const scenes::Scene& scene : {scenes::UTrap(), scenes::Maze(1, 8), scenes::Maze(2, 12)}) {
      for (const bool avoidance : {false, true}) {
        Stage stage(scene.map, {.avoidance = avoidance},
                    Stage::Lockstep({"service.steps_per_tick=1", hierarchy}));
        const AgentId id = stage.Place(scene.from);
        for (int i = 0; i < 20000 && stage.Count(kArrived) == 0; ++i) {
          ASSERT_TRUE(stage.crowd.MoveTo(id, scene.to));
          stage.Tick();
        }
        EXPECT_EQ(stage.records[id].events, Events{kArrived}) << hierarchy;
        EXPECT_LT(stage.records[id].walked, 2 * Shortest(stage, scene.from, scene.to)) << hierarchy;
      }
    }
  }
}

TEST(Crowd, SetsOffOnAPartialPath) {
  const scenes::Scene maze = scenes::Maze(3, 12);
  Stage stage(maze.map, {},
              Stage::Lockstep({"service.steps_per_tick=1", "hierarchy.enabled=false"}));
  const AgentId id = stage.Send(maze.from, maze.to);
  stage.Tick(30);
  EXPECT_EQ(stage.service.open_requests(), 1U);
  EXPECT_GT(stage.records[id].walked, 1);
}

TEST(Crowd, DoesNotDitherBetweenEqualRoutes) {
  Stage stage(FieldWith(Box{{6, 4}, {8, 16}}));
  const AgentId id = stage.Place({5, 10});
  for (int i = 0; i < 400 && stage.Count(kArrived) == 0; ++i) {
    // Each swing of the goal makes the other way round a little shorter, and is asked about.
    const Point goal{9, i / 2 % 2 == 0 ? 9 : 11.0};
    ASSERT_TRUE(stage.crowd.MoveTo(id, goal, 1.5));
    stage.Tick();
  }
  EXPECT_GE(stage.Count(kArrived), 1);
  EXPECT_LT(stage.records[id].walked, 1.1 * Shortest(stage, {5, 10}, {9, 10}));
}

TEST(Crowd, CatchesAGoalThatMovesOnEveryTick) {
  for (const char* budget : {"service.steps_per_tick=2", "service.steps_per_tick=20000"}) {
    Stage stage(FieldWith(Box{{15, 4}, {25, 18}}), {}, Stage::Lockstep({budget}));
    const AgentId id = stage.Place({2, 10});
    Point goal{38, 1};
    for (int i = 0; i < 400 && stage.Count(kArrived) == 0; ++i) {
      goal.y += 0.04;
      ASSERT_TRUE(stage.crowd.MoveTo(id, goal, 1));
      stage.Tick();
    }
    EXPECT_LE(Distance(stage.At(id), goal), 1) << budget;
  }
}

TEST(Crowd, CarriesOutEveryKindOfGoal) {
  Stage stage(Field());
  const ObstacleId well = stage.service.Add(Circle{{30, 10}, 1});
  const AgentId flees = stage.Place({10, 10});
  const AgentId fetches = stage.Place({10, 10});
  const AgentId picks = stage.Place({10, 10});
  const AgentId wanders = stage.Place({10, 10});
  ASSERT_TRUE(stage.crowd.Give(flees, {.to = {9, 10}, .goal = AwayFrom{}, .range = 8}));
  ASSERT_TRUE(stage.crowd.Give(fetches, {.goal = ToObstacle{well}}));
  ASSERT_TRUE(stage.crowd.Give(picks, {.goal = ToAnyOf{{{38, 2}, {4, 4}}}}));
  ASSERT_TRUE(stage.crowd.Give(wanders, {.to = {30, 4}, .goal = Wander{7}, .range = 3}));
  ASSERT_TRUE(stage.Settle(300));
  EXPECT_EQ(stage.Count(kArrived), 4);
  EXPECT_GE(Distance(stage.At(flees), {9, 10}), 7.999);
  EXPECT_NEAR(Distance(stage.At(fetches), {30, 10}), 1.5, 0.1);
  EXPECT_EQ(stage.At(picks), (Point{4, 4}));
  EXPECT_LE(Distance(stage.At(wanders), {30, 4}), 3.001);
}

TEST(Crowd, StopsShortOfAShutDoorAndGoesOnWhenItOpens) {
  const scenes::Scene scene = scenes::Door();
  Stage stage(scene.map);
  stage.Open("door");
  const AgentId id = stage.Send(scene.from, scene.to);
  stage.Tick(10);
  stage.SetEnabled(2, true);
  ASSERT_TRUE(stage.Settle(200));
  EXPECT_EQ(stage.StateOf(id), AgentState::kStoppedShort);
  EXPECT_NEAR(stage.At(id).x, 9.5, 0.01);
  stage.Open("door");
  stage.Tick(2);
  EXPECT_GT(stage.At(id).x, 9.6);
  ASSERT_TRUE(stage.Settle(200));
  EXPECT_EQ(stage.records[id].events, (Events{kAsCloseAsItGets, kArrived}));
}

TEST(Crowd, TakesAShortcutThatOpens) {
  Stage stage(FieldWith(Box{{19, 1.5}, {21, 20}}));
  const AgentId id = stage.Send({12, 18}, {28, 18});
  stage.Tick(5);
  stage.SetEnabled(0, false);
  ASSERT_TRUE(stage.Settle(400));
  EXPECT_LT(stage.records[id].walked, 18);
}

TEST(Crowd, SpreadsReroutesOverTicksNearestFirst) {
  Stage stage(FieldWith(Wall{{{30, 0}, {30, 20}}}), {.requests_per_tick = 1});
  std::vector<AgentId> ids;
  for (const double y : {2.0, 18.0, 10.0}) ids.push_back(stage.Send({25, y}, {35, y}));
  ASSERT_TRUE(stage.Settle(200));
  stage.service.Edit([](World& world) { world.Add(Link{.from = {28, 19}, .to = {32, 19}}); });
  stage.Tick();
  for (const std::size_t next : {1U, 2U, 0U}) {
    EXPECT_EQ(stage.StateOf(ids[next]), AgentState::kStoppedShort);
    stage.Tick();
    EXPECT_EQ(stage.StateOf(ids[next]), AgentState::kWalking);
  }
}

TEST(Crowd, BackedOffAgentsGetAsCloseAsTheyCanFromTheirOwnSide) {
  Map map = FieldWith(Wall{{{16, 0}, {16, 20}}});
  scenes::AddObstacle(map, Wall{{{22, 0}, {22, 20}}});
  Stage stage(map, {}, Stage::Lockstep({"backoff.failures=1"}));
  std::vector<AgentId> ids;
  for (int i = 0; i < 12; ++i) {
    ids.push_back(stage.Send({i % 2 == 0 ? 2 : 38.0, 2.0 + i}, {18, 10 + 0.1 * i}));
    stage.Tick(3);
  }
  ASSERT_TRUE(stage.Settle(400));
  EXPECT_GT(stage.service.metrics().count(Status::kBackedOff), 0U);
  EXPECT_EQ(stage.Count(kAsCloseAsItGets), 12);
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const Point best{i % 2 == 0 ? 15.5 : 22.5, 10 + 0.1 * static_cast<double>(i)};
    EXPECT_LT(Distance(stage.At(ids[i]), best), 0.05) << i;
  }
}

TEST(Crowd, LeavesAnObstacleOnItsOwnSideOfAWallAndResumes) {
  Stage stage(FieldWith(Wall{{{0, 10}, {30, 10}}}));
  const AgentId id = stage.Send({10, 9.4}, {25, 9});
  stage.Build(Box{{6, 5}, {13, 10}});
  stage.Tick();
  EXPECT_NEAR(stage.At(id).x, 13.5, 0.01);
  EXPECT_LT(stage.At(id).y, 10);
  ASSERT_TRUE(stage.Settle(200));
  EXPECT_EQ(stage.records[id].events, (Events{kDisplaced, kArrived}));
}

TEST(Crowd, IsStuckWhileEveryWayOutCrossesAnotherObstacle) {
  Stage stage(FieldWith(Wall{{{9, 9}, {11, 9}, {11, 11}, {9, 11}, {9, 9}}}));
  const AgentId id = stage.Send({10, 10}, {20, 10});
  stage.Build(Box{{9.2, 9.2}, {10.8, 10.8}});
  stage.Tick(50);
  EXPECT_EQ(stage.At(id), (Point{10, 10}));
  stage.SetEnabled(0, false);
  ASSERT_TRUE(stage.Settle(200));
  EXPECT_EQ(stage.records[id].events, (Events{kStuck, kDisplaced, kArrived}));
}

TEST(Crowd, KeepsItsOrderThroughAKnockbackAndATeleport) {
  Stage stage(FieldWith(Box{{15, 4}, {25, 18}}));
  const AgentId id = stage.Send({2, 10}, {38, 10});
  for (const Point to : {Point{4, 10}, Point{14, 17}, Point{26, 19}}) {
    stage.Tick(20);
    ASSERT_TRUE(stage.crowd.SetPosition(id, to));
    stage.records[id].at = to;
  }
  stage.records[id].walked = 0;
  ASSERT_TRUE(stage.Settle(400));
  EXPECT_EQ(stage.records[id].events, Events{kArrived});
  EXPECT_LT(stage.records[id].walked, 1.05 * Shortest(stage, {26, 19}, {38, 10}));
}

TEST(Crowd, StopsAndDropsItsRequest) {
  Stage stage(Field());
  const AgentId id = stage.Send({2, 10}, {38, 10});
  stage.Tick();
  ASSERT_TRUE(stage.crowd.Stop(id));
  stage.Tick(5);
  EXPECT_EQ(stage.At(id), (Point{2, 10}));
  EXPECT_EQ(stage.StateOf(id), AgentState::kIdle);
  EXPECT_TRUE(stage.crowd.other_updates().empty());
}

TEST(Crowd, CrossesLinksAtOnceOrWhenTold) {
  Stage stage(TwoStoreys());
  const AgentId quick = stage.Send({2, 2}, {38, 2});
  const AgentId slow = stage.Add({.at = {2, 2}, .body = kBody, .speed = 4, .waits_at_links = true});
  ASSERT_TRUE(stage.crowd.MoveTo(slow, {38, 2}));
  EXPECT_FALSE(stage.crowd.CrossLink(slow));
  ASSERT_TRUE(stage.Settle(400));
  EXPECT_EQ(stage.records[quick].events, (Events{kReachedLink, kArrived}));
  EXPECT_EQ(stage.StateOf(slow), AgentState::kAtLink);
  EXPECT_EQ(stage.At(slow), (Point{10, 15}));
  ASSERT_TRUE(stage.crowd.CrossLink(slow));
  stage.records[slow].at = {30, 15};
  ASSERT_TRUE(stage.Settle(400));
  EXPECT_EQ(stage.records[slow].events, (Events{kReachedLink, kArrived}));
}

TEST(Crowd, GuidesBodiesThatTheGameMoves) {
  const scenes::Scene maze = scenes::Maze(4, 6);
  for (const bool avoidance : {false, true}) {
    Stage stage(maze.map, {.avoidance = avoidance});
    const AgentId id =
        stage.Add({.at = maze.from, .body = kBody, .speed = 4, .moved_by_game = true});
    ASSERT_TRUE(stage.crowd.MoveTo(id, maze.to));
    const double ticks = Shortest(stage, maze.from, maze.to) / 4 / Stage::kTick;
    ASSERT_TRUE(stage.Settle(static_cast<int>(1.25 * ticks)));
    EXPECT_EQ(stage.records[id].events, Events{kArrived});
  }
}

TEST(Crowd, KeepsToTheCostsOfItsProfiles) {
  Map map = Field();
  const Box mud{{10, 4}, {30, 20}};
  map.features.push_back({Area{mud, {"mud"}}});
  Stage stage(map, {}, Stage::Lockstep({"profiles.neat.cost.mud=20"}));
  const AgentId id = stage.Add({.at = {5, 10}, .body = kBody, .speed = 4, .profiles = {"neat"}});
  for (int i = 0; i < 400 && stage.Count(kArrived) == 0; ++i) {
    ASSERT_TRUE(stage.crowd.MoveTo(id, {35, 10 + 0.03 * i}, 1));
    stage.Tick();
    ASSERT_FALSE(internal::Contains(internal::Grown(mud, -0.5), stage.At(id)));
  }
  EXPECT_EQ(stage.Count(kArrived), 1);
}

TEST(Crowd, AnIdUsedAfterRemovalIsAnErrorAndHarmsNobody) {
  Stage stage(Field());
  Crowd& crowd = stage.crowd;
  const AgentId gone = stage.Send({2, 2}, {38, 2});
  stage.Tick();
  ASSERT_TRUE(crowd.Remove(gone));
  const AgentId heir = stage.Send({2, 10}, {10, 10});
  EXPECT_NE(heir, gone);
  for (const AgentId id : {gone, AgentId{}, AgentId{12345}}) {
    for (const Result<>& result :
         {crowd.Remove(id), crowd.MoveTo(id, {5, 5}), crowd.Stop(id), crowd.SetSpeed(id, 0),
          crowd.SetPosition(id, {5, 5}), crowd.ReportPosition(id, {5, 5}), crowd.CrossLink(id),
          crowd.MoveGroup(std::vector{heir, id}, {5, 5})}) {
      ASSERT_FALSE(result);
      EXPECT_NE(result.error().message.find("no agent"), std::string::npos);
    }
    EXPECT_FALSE(crowd.StatusOf(id));
    EXPECT_FALSE(crowd.PathOf(id));
  }
  ASSERT_TRUE(stage.Settle(100));
  EXPECT_EQ(stage.At(heir), (Point{10, 10}));
  EXPECT_EQ(crowd.size(), 1U);
}

TEST(Crowd, RefusesBadInputAndSaysWhy) {
  constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
  Stage stage(Field());
  const std::vector<std::pair<AgentSpec, std::string>> specs{{{.at = {kNan, 0}}, "position"},
                                                             {{.body = Disc{-1}}, "radius"},
                                                             {{.speed = -1}, "speed"},
                                                             {{.profiles = {"ghost"}}, "ghost"}};
  for (const auto& [spec, word] : specs) {
    Error why;
    EXPECT_FALSE(stage.crowd.Add(spec, &why));
    EXPECT_NE(why.message.find(word), std::string::npos) << why.message;
  }
  const AgentId id = stage.Send({2, 2}, {10, 2});
  EXPECT_FALSE(stage.crowd.MoveTo(id, {kNan, 0}));
  EXPECT_FALSE(stage.crowd.MoveTo(id, {5, 5}, -1));
  EXPECT_FALSE(stage.crowd.SetPosition(id, {0, kNan}));
  for (const double seconds : {0.0, -1.0, kNan, internal::kInfinity}) stage.crowd.Advance(seconds);
  EXPECT_EQ(stage.At(id), (Point{2, 2}));
  ASSERT_TRUE(stage.Settle(100));
  EXPECT_EQ(stage.At(id), (Point{10, 2}));

  ASSERT_TRUE(stage.crowd.Give(id, {.goal = ToObstacle{{999}}}));
  stage.Tick(100);
  EXPECT_EQ(stage.records[id].events, (Events{kArrived, kStuck}));
}

TEST(Crowd, SharesItsServiceWithBareRequestsAndAnotherCrowd) {
  Stage stage(Field());
  Crowd second(stage.service);
  const AgentId a = stage.Send({2, 2}, {6, 2});
  const AgentId b = second.Add({.at = {2, 8}, .speed = 4});
  ASSERT_TRUE(second.MoveTo(b, {6, 8}));
  const Ticket ticket = stage.service.Request({.from = {1, 1}, .to = {9, 1}, .agent = a.value});
  std::vector<PathUpdate> bare;
  for (int i = 0; i < 40; ++i) {
    stage.Tick();
    second.Advance(Stage::kTick, stage.crowd.other_updates());
    bare.insert(bare.end(), second.other_updates().begin(), second.other_updates().end());
  }
  ASSERT_EQ(bare.size(), 1U);
  EXPECT_EQ(bare[0].ticket, ticket);
  EXPECT_EQ(bare[0].status, Status::kFound);
  EXPECT_EQ(stage.At(a), (Point{6, 2}));
  EXPECT_EQ(second.StatusOf(b)->at, (Point{6, 8}));
}

TEST(Crowd, NeverEntersAnObstacleWhileTheWorldChurns) {
  const std::vector<Body> bodies{Disc{0.5}, Disc{0.2}, Disc{0},
                                 Convex{{{-0.4, -0.3}, {0.4, -0.3}, {0, 0.5}}}};
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    SCOPED_TRACE(seed);
    const Map map = scenes::Messy(seed, {.obstacles = 14, .links = 2});
    Stage stage(map, {.avoidance = seed % 2 == 0},
                Stage::Lockstep({seed % 3 == 0 ? "service.steps_per_tick=60"
                                               : "service.steps_per_tick=20000"}));
    internal::Random random(seed);
    std::vector<AgentId> ids;
    for (std::size_t i = 0; i < 24; ++i) {
      ids.push_back(
          stage.Add({.at = random.In(map.bounds), .body = bodies[i % bodies.size()], .speed = 5}));
    }
    for (int tick = 0; tick < 300 && !HasFailure(); ++tick) {
      if (tick % 2 == 0) stage.crowd.MoveTo(ids[random.Below(ids.size())], random.In(map.bounds));
      if (tick % 5 == 0) stage.SetEnabled(random.Below(map.features.size()), random.Below(2) == 0);
      stage.Tick();
    }
    EXPECT_TRUE(stage.Settle(3000));
    EXPECT_GT(stage.Count(kArrived), 10);
  }
}

}  // namespace
}  // namespace tusk
