// Which edits make an agent ask again.
#include <gtest/gtest.h>

#include "core/geometry/vec.h"
#include "tests/worker/crowd/crowd_stage.h"

namespace tusk {
namespace {

using enum AgentEventKind;

TEST(Waking, AFarPebbleConcernsNobodyButMudOnTheWayDoes) {
  Map map{.bounds = {{0, 0}, {200, 200}}};
  map.features.push_back({Area{Box{{40, 0}, {50, 30}}, {"mud"}}});
  map.features.push_back({Area{Box{{0, 60}, {200, 62}}, {"road"}}});
  scenes::AddObstacle(map, scenes::FenceRound({{150, 10}, {160, 20}}));
  Stage stage(map, {}, Stage::Lockstep({"profiles.p.cost.mud=4", "profiles.p.cost.road=0.5"}));
  const ObstacleId pebble = stage.service.Add(Circle{{100, 120}, 0.3});
  for (int i = 0; i < 20; ++i) {
    const AgentId id =
        stage.Add({.at = {2, 2.0 + i}, .body = Disc{0.5}, .speed = 1, .profiles = {"p"}});
    ASSERT_TRUE(stage.crowd.MoveTo(id, i % 2 == 0 ? Point{190, 5} : Point{155, 15}));
  }
  stage.Tick(20);
  const std::uint64_t asked = stage.service.metrics().requests;
  for (int i = 0; i < 20; ++i) {
    ASSERT_TRUE(stage.service.Move(pebble, {0.2, 0}));
    stage.Tick();
  }
  EXPECT_EQ(stage.service.metrics().requests, asked);
  stage.service.Add(Area{Box{{10, 0}, {12, 100}}, {"mud"}});
  stage.Tick(30);
  EXPECT_GE(stage.service.metrics().requests, asked + 10);
}

TEST(Waking, ARewrittenCostGridConcernsThoseWhoPriceItAndPassThere) {
  Stage stage({.bounds = {{0, 0}, {200, 200}}}, {},
              Stage::Lockstep({"profiles.wary.cost.danger=1", "profiles.other.cost.mud=3"}));
  const ObstacleId grid = stage.service.AddCostGrid(
      {.area = {{0, 0}, {200, 200}}, .width = 50, .height = 50, .tags = {"danger"}});
  const auto send = [&](double y, const char* profile) {
    const AgentId id =
        stage.Add({.at = {2, y}, .body = Disc{0.1}, .speed = 10, .profiles = {profile}});
    EXPECT_TRUE(stage.crowd.MoveTo(id, {190, y}));
    return id;
  };
  std::vector<AgentId> concerned;
  for (int i = 0; i < 16; ++i) {
    concerned.push_back(send(22 + 0.25 * i, "wary"));
    send(22 + 0.25 * i, "other");
    send(180 + 0.25 * i, "wary");
  }
  stage.Tick(20);
  const std::uint64_t before = stage.service.metrics().requests;
  ASSERT_TRUE(stage.service.SetCosts(grid, 30, 4, 4, std::vector(16, 20.0F)));
  for (int i = 0; i < 25; ++i) {
    const std::uint64_t asked = stage.service.metrics().requests;
    stage.Tick();
    EXPECT_LE(stage.service.metrics().requests, asked + 2);
  }
  EXPECT_EQ(stage.service.metrics().requests, before + 16);
  for (int i = 0; i < 400; ++i) {
    stage.Tick();
    for (const AgentId id : concerned)
      ASSERT_FALSE(internal::Contains({{121, 17}, {135, 31}}, stage.At(id)));
  }
  EXPECT_EQ(stage.Count(kArrived), 48);
}

TEST(Waking, ARefinedPathIsWalkedFromItsFirstDraft) {
  Map map{.bounds = {{0, 0}, {40, 20}}};
  scenes::AddObstacle(map, Wall{{{20, 0}, {20, 15}}});
  Stage stage(map, {}, Stage::Lockstep({"search.refine=true", "service.steps_per_tick=2"}));
  const AgentId id = stage.Send({2, 2}, {38, 2});
  stage.Tick(400);
  EXPECT_EQ(stage.Count(kArrived), 1);
  EXPECT_EQ(stage.At(id), (Point{38, 2}));
}

TEST(Waking, AWallAcrossAClearLineSendsTheAgentRoundIt) {
  for (const int built_at : {10, 200}) {  // While it walks, and once it has arrived.
    Stage stage({.bounds = {{0, 0}, {40, 20}}});
    const AgentId id = stage.Place({2, 10});
    for (int i = 0; i < 400; ++i) {
      ASSERT_TRUE(stage.crowd.Give(id, {.to = {30, 10}, .range = 8, .clear_line = true}));
      if (i == built_at) stage.Build(Wall{{{26, 7}, {26, 13}}});
      stage.Tick();
    }
    EXPECT_EQ(stage.Count(kArrived), built_at == 10 ? 1 : 2);
    EXPECT_EQ(stage.service.Sweep(Disc{}, stage.At(id), {30, 10}), 1);
  }
}

TEST(Waking, UncoveringTheEndOfALinkOpensItsWay) {
  for (const bool walled : {false, true}) {
    Map map{.bounds = {{0, 0}, {200, 100}}};
    scenes::AddObstacle(map, Box{{9, 39}, {11, 41}});
    map.features.push_back({Link{.from = {10, 40}, .to = {190, 12}, .cost = 1}});
    if (walled) scenes::AddObstacle(map, Wall{{{20, 0}, {20, 100}}});
    Stage stage(map);
    const AgentId id = stage.Send({10, 10}, {190, 10});
    stage.Tick(walled ? 100 : 10);
    stage.SetEnabled(0, false);
    stage.Tick(300);
    EXPECT_EQ(stage.Count(kReachedLink), 1);
    EXPECT_EQ(stage.At(id), (Point{190, 10}));
  }
}

}  // namespace
}  // namespace tusk
