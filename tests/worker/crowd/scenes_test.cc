// The scenes in which crowds jam, over a range of counts, sizes and seeds. Times are in game
// seconds.
#include "tools/scenes/scenes.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "tests/support/crowd_play.h"

namespace tusk {
namespace {

using oracle::CrowdPlay;
using enum AgentEventKind;

const std::vector<double> kThreeSizes{0.5, 0.8, 1.1};

class CrowdScene : public testing::TestWithParam<std::uint64_t> {
 protected:
  static scenes::Troops Troops(int count, std::vector<double> radii = {0.5}, bool grouped = false) {
    return {count, GetParam(), std::move(radii), 3, grouped};
  }

  static void ExpectAllArrive(const scenes::CrowdScene& scene, double seconds, double tick = 0.05) {
    CrowdPlay play(scene, tick);
    std::size_t sent = 0;
    for (const auto& command : scene.commands) sent += command.members.size();
    EXPECT_TRUE(play.Finish(seconds)) << sent << " sent";
    EXPECT_EQ(play.CountOf(kArrived), sent);
    EXPECT_LT(play.meter.overlap(), 0.01);
    EXPECT_LT(play.meter.sharp_turns(), 0.2);
  }
};
INSTANTIATE_TEST_SUITE_P(Seeds, CrowdScene, testing::Values(11, 12, 13));

TEST_P(CrowdScene, RoomsSwapThroughADoor) {
  ExpectAllArrive(scenes::DoorSwap({.count = 40, .seed = GetParam(), .speed = 4}, 3), 30);
  ExpectAllArrive(scenes::DoorSwap({.count = 40, .seed = GetParam(), .speed = 4}, 3), 30, 0.1);
  ExpectAllArrive(scenes::DoorSwap(Troops(20, {0.35, 0.5, 0.9}, true), 3), 30);
}

TEST_P(CrowdScene, AWideBridgeHasLanes) {
  ExpectAllArrive(scenes::Bridge(Troops(50), 6), 35);
  ExpectAllArrive(scenes::Bridge(Troops(70, {0.5}, true), 6), 35);
}

TEST_P(CrowdScene, ANarrowBridgeTakesOneStreamAtATime) {
  ExpectAllArrive(scenes::Bridge(Troops(50, kThreeSizes), 4), 70);
  const scenes::CrowdScene scene = scenes::Bridge(Troops(16), 1.3);
  CrowdPlay play(scene);
  while (play.busy() && play.meter.seconds() < 45) {
    play.Advance();
    play.Measure();
    std::array<int, 2> on_bridge{};
    for (std::size_t i = 0; i < scene.agents.size(); ++i) {
      if (std::abs(play.meter.places()[i].x) < 8) ++on_bridge[i / 16];
    }
    ASSERT_EQ(std::min(on_bridge[0], on_bridge[1]), 0) << "at " << play.meter.seconds();
  }
  EXPECT_EQ(play.CountOf(kArrived), 32);
}

TEST_P(CrowdScene, ALongQueueTakesAnotherDoor) {
  ExpectAllArrive(scenes::TwoDoors(Troops(250)), 45);
}

TEST_P(CrowdScene, GuardsAreGoneRound) {
  ExpectAllArrive(scenes::GuardedGate(Troops(10)), 20);
  ExpectAllArrive(scenes::GuardedGate(Troops(25, {0.5}, true)), 20);
}

TEST_P(CrowdScene, GuardsInTheOnlyGateStopAllShortUntilOneLeaves) {
  for (const bool grouped : {false, true}) {
    CrowdPlay play(scenes::GuardedGate(Troops(10, {0.5}, grouped), 0));
    ASSERT_TRUE(play.Finish(20));
    EXPECT_EQ(play.CountOf(kAsCloseAsItGets), 10);
    EXPECT_EQ(play.events.back().reason, "agents that stand firm block the way");
    ASSERT_TRUE(play.crowd.Remove(play.ids[11]));
    for (int i = 0; i < 600; ++i) play.Advance();
    EXPECT_EQ(play.CountOf(kArrived), 10);
    EXPECT_LT(play.meter.overlap(), 0.01);
  }
}

TEST_P(CrowdScene, ALargeAgentClearsACorridor) {
  ExpectAllArrive(scenes::BlockedCorridor(Troops(12)), 30);
  ExpectAllArrive(scenes::BlockedCorridor(Troops(20), 0.8, 30), 30, 0.1);
}

TEST_P(CrowdScene, AGroupComesToRestAtAnUnbrokenWall) {
  CrowdPlay play(scenes::UnbrokenWall(Troops(100)));
  EXPECT_TRUE(play.Finish(25, true));
  EXPECT_EQ(play.CountOf(kAsCloseAsItGets), 100);
  EXPECT_EQ(play.meter.CountWithin({-1, 0}, 11), 100);
  EXPECT_LT(play.meter.overlap(), 0.01);
}

TEST_P(CrowdScene, AttackersFillTheRingAndReplaceTheFallen) {
  for (const bool grouped : {false, true}) {
    CrowdPlay play(scenes::Surround(Troops(30, {0.5}, grouped)));
    ASSERT_TRUE(play.Finish(25, true));
    const std::size_t ring = play.meter.CountWithin({}, 2.75) - 1;
    EXPECT_GE(ring, 14);
    EXPECT_EQ(play.CountOf(kArrived), ring);
    EXPECT_EQ(play.CountOf(kAsCloseAsItGets), 30 - ring);
    EXPECT_LT(play.meter.overlap(), 0.01);

    ASSERT_TRUE(play.crowd.Remove(play.crowd.AgentsNear({2.7, 0}, 0.3).at(0)));
    for (int i = 0; i < 300; ++i) play.Advance();
    EXPECT_EQ(play.CountOf(kArrived), ring + 1);
  }
}

TEST_P(CrowdScene, AGroupInThreeSizesCrossesALevelAndPacksTightly) {
  const scenes::Scene level = scenes::Pen(GetParam(), 160);
  scenes::CrowdScene scene =
      scenes::March(Troops(90, {0.3, 0.5, 0.7}), level.map, level.to, level.from);
  std::erase_if(scene.map.features, [](const MapFeature& feature) { return feature.id == "gate"; });
  CrowdPlay play(scene);
  EXPECT_TRUE(play.Finish(120));
  EXPECT_EQ(play.CountOf(kArrived), scene.agents.size());
  EXPECT_EQ(play.meter.CountWithin(level.from, 15), scene.agents.size());
  EXPECT_LT(play.meter.overlap(), 0.01);
}

}  // namespace
}  // namespace tusk
