// Agents in company: who gives way, links, places, and the calls that read and change an agent.
#include <gtest/gtest.h>

#include <cmath>

#include "tests/worker/crowd/crowd_stage.h"

namespace tusk {
namespace {

using enum AgentEventKind;
using internal::Distance;

constexpr Disc kWalker{Stage::kRadius};
constexpr CrowdOptions kAvoid{.avoidance = true};

Map Meadow() { return {.bounds = {{0, 0}, {60, 40}}}; }

std::vector<AgentId> Squad(Stage& stage, int count, Point corner,
                           AgentSpec spec = {.body = kWalker, .speed = 4}) {
  std::vector<AgentId> ids;
  for (int i = 0; i < count; ++i) {
    const int row = i / 10;
    spec.at = corner + Point{1.3 * row, 1.3 * (i % 10)};
    ids.push_back(stage.Add(spec));
  }
  return ids;
}

TEST(Bodies, OnlyALighterOrEqualFriendWhoHoldsNoPositionIsPushed) {
  const std::vector<std::pair<AgentSpec, bool>> cases{
      {{}, true},           {{.mass = 0.5}, true}, {{.speed = 0}, false},
      {{.mass = 2}, false}, {{.team = 1}, false},  {{.holds_position = true}, false}};
  for (auto [spec, yields] : cases) {
    Stage stage({.bounds = {{0, 0}, {30, 1.1}}}, kAvoid);
    spec.at = {10, 0.55};
    spec.body = kWalker;
    spec.speed *= 4;
    const AgentId other = stage.Add(spec);
    const AgentId id = stage.Send({1, 0.55}, {19, 0.55});
    for (int i = 0; i < 400; ++i) {
      stage.Tick();
      ASSERT_LT(stage.Overlap(), 0.01);
    }
    EXPECT_EQ(stage.records[id].events, std::vector{yields ? kArrived : kAsCloseAsItGets});
    EXPECT_EQ(stage.At(other) != spec.at, yields);
  }
}

TEST(Bodies, EnemiesWhoMeetInACorridorJamAndNeverSqueeze) {
  Stage stage({.bounds = {{0, 0}, {20, 1.1}}}, kAvoid);
  stage.Send({1, 0.55}, {19, 0.55});
  const AgentId enemy = stage.Add({.at = {15, 0.55}, .body = kWalker, .speed = 4, .team = 1});
  ASSERT_TRUE(stage.crowd.MoveTo(enemy, {1, 0.55}));
  for (int i = 0; i < 1500; ++i) {
    stage.Tick();
    ASSERT_LT(stage.Overlap(), 0.01);
  }
  EXPECT_GE(stage.Count(kJammed), 1);
}

TEST(Bodies, AccelerationAndTurnRateAreKept) {
  for (const bool avoidance : {false, true}) {
    for (const double turn_rate : {0.0, 2.0}) {
      Map map = Meadow();
      scenes::AddObstacle(map, Box{{15, 4}, {25, 18}});
      Stage stage(map, {.avoidance = avoidance});
      const AgentId id = stage.Add({.at = {5, 10},
                                    .body = kWalker,
                                    .speed = 4,
                                    .acceleration = 5,
                                    .turn_rate = turn_rate,
                                    .heading = {-1, 0}});
      ASSERT_TRUE(stage.crowd.MoveTo(id, {35, 10}));
      int jolts = 0;
      for (int i = 0; i < 400; ++i) {
        const AgentStatus before = *stage.crowd.StatusOf(id);
        stage.Tick();
        const AgentStatus after = *stage.crowd.StatusOf(id);
        jolts += Distance(before.velocity, after.velocity) > 1.001 * 5 * Stage::kTick ? 1 : 0;
        const double turn = std::acos(std::min(1.0, internal::Dot(before.heading, after.heading)));
        ASSERT_TRUE(turn_rate == 0 || turn <= 1.001 * turn_rate * Stage::kTick) << i;
      }
      EXPECT_LE(jolts, 2);  // Where it brushes a corner.
      EXPECT_EQ(stage.records[id].events, std::vector{kArrived});
      EXPECT_LT(Distance(stage.At(id), {35, 10}), 0.2);
      EXPECT_EQ(stage.crowd.StatusOf(id)->velocity, Point{});
      EXPECT_GT(stage.crowd.StatusOf(id)->heading.x, 0.5);
    }
  }
}

TEST(Links, TakeAgentsInTurnBothWaysAndNameThemselvesOnce) {
  for (const bool waits : {false, true}) {
    Map map = Meadow();
    scenes::AddObstacle(map, Wall{{{30, 0}, {30, 40}}});
    Stage stage(map, kAvoid);
    const ObstacleId link = stage.service.Add(Link{.from = {25, 20}, .to = {35, 20}});
    for (const double x : {10.0, 48.0}) {
      for (const AgentId id :
           Squad(stage, 20, {x, 14}, {.body = kWalker, .speed = 4, .waits_at_links = waits})) {
        ASSERT_TRUE(stage.crowd.MoveTo(id, {60 - stage.At(id).x, stage.At(id).y}));
      }
    }
    for (int i = 0; i < 1200 && stage.Count(kArrived) < 40; ++i) {
      if (i % 7 == 0) stage.service.Remove(stage.service.Add(Circle{{20, 20}, 0.01}));
      stage.Tick();
      for (const AgentEvent& event : stage.last_events) {
        if (event.kind == kReachedLink) {
          EXPECT_EQ(event.link, link);
        }
      }
      for (const AgentId id : stage.crowd.agents()) {
        if (i % 10 == 0 && stage.crowd.CrossLink(id)) stage.records[id].at = stage.At(id);
      }
      ASSERT_LT(stage.Overlap(), 0.05) << i;
    }
    EXPECT_EQ(stage.Count(kArrived), 40);
    EXPECT_EQ(stage.Count(kReachedLink), 40);
  }
}

TEST(Places, KeepOffCostlyGroundAsStepsDo) {
  const Box lava{{30, 0}, {60, 19}};
  Map map = Meadow();
  map.features.push_back({Area{lava, {"lava"}}});
  Stage stage(map, kAvoid, Stage::Lockstep({"profiles.p.cost.lava=50"}));
  const auto ids = Squad(stage, 36, {10, 5}, {.body = kWalker, .speed = 4, .profiles = {"p"}});
  ASSERT_TRUE(stage.crowd.MoveGroup(ids, {45, 20}));
  for (int i = 0; i < 500; ++i) {
    stage.Tick();
    for (const AgentId id : ids)
      ASSERT_FALSE(internal::Contains(internal::Grown(lava, -0.1), stage.At(id))) << i;
  }
  EXPECT_EQ(stage.Count(kArrived), 36);
}

TEST(Places, AreGivenAgainWhenAPenOpens) {
  for (const bool has_gap : {false, true}) {
    Map map = Meadow();
    scenes::AddObstacle(map, Wall{{{42, has_gap ? 19.0 : 20},
                                   {42, 17},
                                   {48, 17},
                                   {48, 23},
                                   {42, 23},
                                   {42, has_gap ? 21.0 : 20}}});
    Stage stage(map, kAvoid);
    const std::vector<AgentId> ids = Squad(stage, 100, {10, 14});
    ASSERT_TRUE(stage.crowd.MoveGroup(ids, {45, 20}));
    ASSERT_TRUE(stage.Settle(1200));
    stage.SetEnabled(0, false);
    stage.Tick(20);
    ASSERT_TRUE(stage.Settle(600));
    EXPECT_EQ(stage.Count(AgentState::kIdle), 100);
    for (const AgentId id : ids) EXPECT_LT(Distance(stage.At(id), {45, 20}), 12);
  }
}

TEST(Places, RepeatingAGroupsOrderDoesNothing) {
  std::vector<std::vector<Point>> ends;
  for (const bool repeats : {false, true}) {
    Stage stage(Meadow(), kAvoid);
    const std::vector<AgentId> ids = Squad(stage, 30, {10, 14});
    for (int i = 0; i < 300; ++i) {
      ASSERT_TRUE((i > 0 && !repeats) || stage.crowd.MoveGroup(ids, {45, 20}));
      stage.Tick();
    }
    EXPECT_EQ(stage.Count(kArrived), 30);
    ends.emplace_back();
    for (const AgentId id : ids) ends.back().push_back(stage.At(id));
  }
  EXPECT_EQ(ends[0], ends[1]);
}

TEST(Places, RingABuilding) {
  Stage stage(Meadow(), kAvoid);
  const Box hall{{40, 18}, {46, 22}};
  const ObstacleId target = stage.service.Add(hall);
  const std::vector<AgentId> ids = Squad(stage, 30, {10, 14});
  for (const AgentId id : ids)
    ASSERT_TRUE(stage.crowd.Give(id, {.goal = ToObstacle{target}, .range = 0.6}));
  stage.Tick(500);
  const auto in_range = [&](AgentId id) {
    return internal::DistanceToBox(stage.At(id), hall) <= 0.6;
  };
  EXPECT_GE(std::count_if(ids.begin(), ids.end(), in_range), 19);  // The rim has room for 23.
}

TEST(Crowd, ChangesAndReadsBackAnAgent) {
  Map map = Meadow();
  scenes::AddObstacle(map, Wall{{{30, 0}, {30, 19.2}}});
  scenes::AddObstacle(map, Wall{{{30, 20.8}, {30, 40}}});
  Stage stage(map);
  const AgentId id = stage.Add({.at = {20, 20}, .body = Disc{1}, .speed = 4, .mass = 3, .team = 2});
  EXPECT_EQ(*stage.crowd.OrderOf(id), std::nullopt);
  const Order order{.to = {40, 20}, .range = 1};
  ASSERT_TRUE(stage.crowd.Give(id, order));
  ASSERT_TRUE(stage.Settle(200));
  EXPECT_EQ(*stage.crowd.OrderOf(id), order);

  AgentSpec spec = *stage.crowd.SpecOf(id);
  EXPECT_EQ(std::tuple(spec.at, spec.mass, spec.team), std::tuple(stage.At(id), 3, 2));
  spec.body = stage.records[id].spec.body = kWalker;
  spec.profiles = {"ghost"};
  EXPECT_FALSE(stage.crowd.SetSpec(id, spec));
  EXPECT_EQ(stage.crowd.SpecOf(id)->body, Body(Disc{1}));
  spec.profiles.clear();
  ASSERT_TRUE(stage.crowd.SetSpec(id, spec));
  ASSERT_TRUE(stage.Settle(200));
  EXPECT_EQ(stage.records[id].events, (std::vector{kAsCloseAsItGets, kArrived}));
}

TEST(Crowd, FindsTheAgentsNearAPointAsLookingAtEachDoes) {
  Service service(*World::InBounds(Meadow().bounds));
  Crowd crowd(service);
  internal::Random random(5);
  for (int i = 0; i < 400; ++i) {
    const AgentId id =
        crowd.Add({.at = random.In(service.bounds()), .body = Disc{i % 3 * random.Between(0, 2)}});
    if (i % 5 == 0) crowd.Remove(id);
    const Point at = random.In(service.bounds());
    const double reach = random.Between(0, 8);
    std::multimap<double, AgentId> by_gap;
    for (const AgentId other : crowd.agents()) {
      const AgentSpec spec = *crowd.SpecOf(other);
      by_gap.emplace(Distance(at, spec.at) - std::get<Disc>(spec.body).radius, other);
    }
    std::vector<AgentId> expected;
    for (auto it = by_gap.begin(); it != by_gap.upper_bound(reach); ++it)
      expected.push_back(it->second);
    ASSERT_EQ(crowd.AgentsNear(at, reach), expected);
  }
}

}  // namespace
}  // namespace tusk
