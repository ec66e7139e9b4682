// Agents among others: doors, groups, lockstep, and the parts that steering is made of.
#include <gtest/gtest.h>

#include <set>

#include "tests/worker/crowd/crowd_stage.h"
#include "tools/scenes/crowds.h"
#include "worker/crowd/half_planes.h"
#include "worker/crowd/neighbours.h"

namespace tusk {
namespace {

using enum AgentEventKind;
namespace crowd = internal::crowd;
using internal::Around, internal::Hash, internal::Distance, internal::Dot, internal::Length,
    internal::MixPoint, internal::Random, internal::Unit;

void FillRooms(Stage& stage, const scenes::CrowdScene& scene) {
  for (const auto& [members, order] : scene.commands)
    stage.Send(scene.agents[members[0]].at, order.to);
}

TEST(Avoidance, FortyCrossFortyThroughOneDoor) {
  for (const double width : {3.0, 2.0, 1.2}) {
    for (const std::uint64_t seed : {1U, 2U}) {
      SCOPED_TRACE(testing::Message() << "width " << width << ", seed " << seed);
      const scenes::CrowdScene scene = scenes::DoorSwap({.count = 40, .seed = seed}, width);
      Stage stage(scene.map, {.avoidance = true});
      FillRooms(stage, scene);
      while (stage.ticks * Stage::kTick < (width == 3 ? 30 : 60) && stage.Count(kArrived) < 80) {
        stage.Tick();
        ASSERT_LT(stage.Overlap(), 0.01 * Stage::kRadius);
      }
      EXPECT_EQ(stage.Count(kArrived), 80);
    }
  }
}

TEST(Avoidance, StreamsTakeATunnelInTurn) {
  Map map{.bounds = {{-22, -6}, {22, 6}}};
  scenes::AddObstacle(map, Box{{-8, -6}, {8, -0.6}});
  scenes::AddObstacle(map, Box{{-8, 0.6}, {8, 6}});
  Stage stage(map, {.avoidance = true});
  for (int column = 0; column < 4; ++column) {
    for (int row = 0; row < 5; ++row) {
      const Point left{-20 + 1.3 * column, -3 + 1.3 * row};
      stage.Send(left, {-left.x, left.y});
      stage.Send({-left.x, left.y}, left);
    }
  }
  while (stage.ticks * Stage::kTick < 80 && stage.Count(kArrived) < 40) {
    stage.Tick();
    ASSERT_LT(stage.Overlap(), 0.01);
  }
  EXPECT_EQ(stage.Count(kArrived), 40);
}

TEST(Avoidance, AQueueBehindASlowWalkerNeitherPushesNorOverlaps) {
  Stage stage({.bounds = {{0, 0}, {100, 1.1}}}, {.avoidance = true});
  for (int i = 0; i < 50; ++i) stage.Send({1 + 1.1 * i, 0.55}, {99, 0.55});
  const AgentId slow = stage.Send({57, 0.55}, {99, 0.55});
  ASSERT_TRUE(stage.crowd.SetSpeed(slow, 0.2));
  for (int i = 0; i < 400; ++i) {
    stage.Tick();
    ASSERT_LT(stage.Overlap(), 0.01) << "on tick " << i;
  }
  EXPECT_NEAR(stage.At(slow).x, 61, 0.5);
}

TEST(Avoidance, TwoWhoMeetHeadOnPassWithoutTouching) {
  Stage stage({.bounds = {{0, 0}, {20, 10}}}, {.avoidance = true});
  stage.Send({2, 5}, {18, 5});
  stage.Send({18, 5}, {2, 5});
  for (int i = 0; i < 90; ++i) {
    stage.Tick();
    ASSERT_EQ(stage.Overlap(), 0);
  }
  EXPECT_EQ(stage.Count(kArrived), 2);
}

TEST(Avoidance, ARingSwapsSidesWithoutOverlap) {
  Stage stage({.bounds = {{-20, -20}, {20, 20}}}, {.avoidance = true});
  for (int i = 0; i < 32; ++i) {
    stage.Send(scenes::Heading(i / 32.0) * 12, scenes::Heading(i / 32.0) * -12);
  }
  while (stage.ticks < 600 && stage.Count(kArrived) < 32) {
    stage.Tick();
    ASSERT_LT(stage.Overlap(), 0.01);
  }
  EXPECT_EQ(stage.Count(kArrived), 32);
}

TEST(Avoidance, SqueezesPastInADeadEndUnlessThatIsTurnedOff) {
  for (const bool squeezing : {true, false}) {
    Stage stage({.bounds = {{0, 0}, {20, 1.1}}}, {.avoidance = true, .squeezing = squeezing});
    stage.Send({1, 0.55}, {19, 0.55});
    stage.Send({15, 0.55}, {1, 0.55});
    for (int i = 0; i < 600; ++i) {
      stage.Tick();
      ASSERT_TRUE(squeezing || stage.Overlap() < 0.01);
    }
    EXPECT_GE(stage.Count(kJammed), 1);
    EXPECT_EQ(stage.Count(kArrived), squeezing ? 2 : 0);
  }
}

TEST(Avoidance, ThoseSentToOnePointGatherAndRest) {
  Stage stage({.bounds = {{0, 0}, {40, 20}}}, {.avoidance = true});
  for (int i = 0; i < 30; ++i) stage.Send({5, 10}, {30, 10});  // They start on one point too.
  ASSERT_TRUE(stage.Settle(600));
  stage.Tick(40);
  EXPECT_EQ(stage.Count(kArrived) + stage.Count(kAsCloseAsItGets), 30);
  EXPECT_LT(stage.Overlap(), 0.01);
  for (const AgentId id : stage.crowd.agents()) EXPECT_LT(Distance(stage.At(id), {30, 10}), 7);
}

TEST(Avoidance, IsTheSameInLockstepWithAnyNumberOfWorkers) {
  std::set<Hash> hashes;
  for (const char* workers : {"service.workers=1", "service.workers=2", "service.workers=5"}) {
    const scenes::CrowdScene scene = scenes::DoorSwap({.count = 40}, 2);
    Stage stage(scene.map, {.avoidance = true},
                Stage::Lockstep({"service.threads=true", "service.steps_per_tick=200", workers}));
    const std::size_t door = stage.Build(Box{{-0.5, -1}, {0.5, 1}});
    stage.SetEnabled(door, false);
    FillRooms(stage, scene);
    Hash hash = 0;
    for (int tick = 0; tick < 120; ++tick) {
      if (tick % 40 == 20) stage.SetEnabled(door, tick == 60);
      stage.Tick();
      for (const AgentId id : stage.crowd.agents()) hash = MixPoint(hash, stage.At(id));
    }
    hashes.insert(hash);
  }
  EXPECT_EQ(hashes.size(), 1U);
}

TEST(Group, EachMemberGetsItsOwnSpotOnTheGoalsSideOfAWall) {
  Map map{.bounds = {{0, 0}, {40, 20}}};
  scenes::AddObstacle(map, Wall{{{25, 3}, {25, 20}}});
  for (const bool avoidance : {false, true}) {
    Stage stage(map, {.avoidance = avoidance});
    std::vector<AgentId> ids;
    for (int i = 0; i < 25; ++i) {
      ids.push_back(stage.Place({3 + 1.5 * (i % 5), 3 + 0.3 * (i - i % 5)}));
    }
    ASSERT_TRUE(stage.crowd.MoveGroup(ids, {25.2, 12}));
    ASSERT_TRUE(stage.Settle(1000));
    EXPECT_EQ(stage.Count(kArrived), 25);
    EXPECT_LT(stage.Overlap(), 0.01);
    for (const AgentId id : ids) {
      EXPECT_GT(stage.At(id).x, 25);
      EXPECT_LT(Distance(stage.At(id), {25.2, 12}), avoidance ? 7 : 6);  // Latecomers jostle.
    }
  }
}

TEST(Group, LinesUpInANarrowCorridor) {
  Stage stage({.bounds = {{0, 0}, {1.1, 60}}});
  std::vector<AgentId> ids;
  for (int i = 0; i < 10; ++i) ids.push_back(stage.Place({0.55, 1.0 + i}));
  ASSERT_TRUE(stage.crowd.MoveGroup(ids, {0.55, 40}));
  ASSERT_TRUE(stage.Settle(400));
  EXPECT_EQ(stage.Overlap(), 0);
}

TEST(Neighbours, AgreeWithLookingAtEveryPair) {
  Random random(1);
  crowd::Neighbours neighbours;
  for (const std::uint32_t count : {1U, 20U, 600U}) {
    std::vector<crowd::Neighbours::Entry> entries;
    for (std::uint32_t i = 0; i < count; ++i) {
      entries.push_back({random.In(Around({}, 60)), random.Between(0.2, i % 50 == 0 ? 40 : 3), i});
    }
    neighbours.Fill(entries);
    for (const auto& self : entries) {
      std::multiset<std::uint32_t> found;
      std::multiset<std::uint32_t> expected;
      neighbours.ForEachNear(self.at, self.radius,
                             [&](const auto& e, double) { found.insert(e.id); });
      for (const auto& other : entries) {
        if (Distance(self.at, other.at) < self.radius + other.radius) expected.insert(other.id);
      }
      ASSERT_EQ(found, expected);
    }
  }
}

TEST(HalfPlanes, NoSampledVelocityBeatsTheBest) {
  Random random(3);
  for (int i = 0; i < 200; ++i) {
    std::vector<crowd::Limit> limits(6);
    for (auto& limit : limits) limit = {Unit(random.In(Around({}, 1))), random.Between(-1, 0)};
    const auto allowed = [&](Point v) {
      return Length(v) <= 1 + 1e-9 && std::all_of(limits.begin(), limits.end(), [&](const auto& l) {
               return Dot(l.normal, v) >= l.least - 1e-9;
             });
    };
    const Point wanted = Unit(random.In(Around({}, 1)));
    const Point best = crowd::BestVelocity(wanted, 1, limits);
    ASSERT_TRUE(allowed(best));
    for (int j = 0; j < 300; ++j) {
      const Point v = random.In(Around({}, 1));
      ASSERT_TRUE(!allowed(v) || Distance(v, wanted) >= Distance(best, wanted) - 1e-9);
    }
  }
}

}  // namespace
}  // namespace tusk
