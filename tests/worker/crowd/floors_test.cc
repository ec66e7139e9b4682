// Crowds in worlds with floors. Every step is judged by the building's own measurements.
#include <gtest/gtest.h>

#include <map>
#include <string>
#include <vector>

#include "tests/worker/crowd/building.h"
#include "tests/worker/crowd/crowd_stage.h"

namespace tusk {
namespace {

using internal::AtHeight, internal::Distance3, internal::PlanOf;

class House {
 public:
  static constexpr double kRadius = 0.4;

  explicit House(Building of, bool as_mesh = false, bool avoidance = true,
                 const Config& config = Stage::Lockstep())
      : plan(std::move(of)),
        service(as_mesh ? plan.AsMesh() : plan.AsLayers(), config),
        crowd(service, {.avoidance = avoidance, .squeezing = false}) {}

  AgentId Add(Point3 at, AgentSpec spec = {.body = Disc{kRadius}, .speed = 4}) {
    spec.at = PlanOf(at);
    spec.height = at.z;
    const AgentId id = crowd.Add(spec);
    EXPECT_TRUE(id);
    last_[id] = at;
    return id;
  }
  AgentId Send(Point3 from, Point3 to, double range = 0) {
    const AgentId id = Add(from);
    EXPECT_TRUE(crowd.MoveTo(id, PlanOf(to), range, to.z));
    return id;
  }
  Point3 At(AgentId id) const {
    return AtHeight(crowd.StatusOf(id)->at, crowd.StatusOf(id)->height);
  }

  void Tick() {
    std::map<AgentId, bool> jumped;
    for (const AgentEvent& event : crowd.Advance(Stage::kTick)) {
      events[event.kind].push_back(event);
      jumped[event.agent] |=
          event.kind == AgentEventKind::kDisplaced || event.kind == AgentEventKind::kReachedLink;
    }
    for (const AgentId id : crowd.agents()) {
      const AgentSpec spec = *crowd.SpecOf(id);
      const double radius = std::get<Disc>(spec.body).radius;
      const Point3 at = At(id);
      const Point3 from = std::exchange(last_[id], at);
      ASSERT_EQ(plan.FaultAt(at, radius), "") << at.x << "," << at.y << "," << at.z;
      if (!jumped[id]) {
        ASSERT_LE(internal::Distance(PlanOf(from), PlanOf(at)), 1.01 * spec.speed * Stage::kTick);
        ASSERT_LE(std::abs(from.z - at.z), 0.55);
      }
      for (const AgentId other : crowd.AgentsNear(spec.at, radius)) {
        if (other == id || std::abs(At(other).z - at.z) > 1.5) continue;
        const double reach = radius + std::get<Disc>(crowd.SpecOf(other)->body).radius;
        overlap = std::max(overlap, reach - internal::Distance(spec.at, PlanOf(At(other))));
      }
      if (spec.moved_by_game) {
        ASSERT_TRUE(
            crowd.ReportPosition(id, spec.at + crowd.StatusOf(id)->velocity * Stage::kTick));
      }
    }
  }
  // Until nobody is walking or waiting for a path. Returns whether that came to pass.
  bool Settle(int most_ticks = 2000) {
    for (int i = 0; i < most_ticks && !testing::Test::HasFatalFailure(); ++i) {
      Tick();
      if (std::ranges::none_of(crowd.agents(), [&](AgentId id) {
            return crowd.StatusOf(id)->state == AgentState::kWalking ||
                   crowd.StatusOf(id)->state == AgentState::kWaiting;
          }))
        return true;
    }
    return false;
  }
  std::size_t Count(AgentEventKind kind) { return events[kind].size(); }

  Building plan;
  Service service;
  Crowd crowd;
  std::map<AgentEventKind, std::vector<AgentEvent>> events;
  double overlap = 0;  // The deepest so far.

 private:
  std::map<AgentId, Point3> last_;
};

Building Bare(int storeys = 2, bool has_ramps = false) { return {0, storeys, 3, has_ramps}; }

// Places that are too far apart for those who stand there to touch.
std::vector<Point3> Scatter(const Building& plan, internal::Random& random, std::size_t count) {
  std::vector<Point3> places;
  while (places.size() < count) {
    const Point3 place = plan.Anywhere(random);
    if (std::ranges::all_of(places,
                            [&](const Point3& other) { return Distance3(place, other) > 2; }))
      places.push_back(place);
  }
  return places;
}

class CrowdOnFloors : public testing::TestWithParam<bool> {};

TEST_P(CrowdOnFloors, RandomCrowdsAllArriveAndKeepToTheirFloors) {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    SCOPED_TRACE(seed);
    const bool avoidance = seed % 4 != 0;
    House house({seed, 3, seed % 2 == 0 ? 3.0 : 4.0, seed % 3 != 0}, GetParam(), avoidance);
    if (seed % 2 == 0)
      house.service.Add(Link{.from = {28.5, 7.5}, .to = {28.5, 7.5}, .from_height = 6});
    internal::Random random(seed);
    const std::vector<Point3> places = Scatter(house.plan, random, 60);
    std::map<AgentId, Point3> goals;
    for (std::size_t i = 0; i < 30; ++i) {
      const AgentId id = house.Add(places[i], {.body = Disc{i % 3 == 0 ? 0.55 : 0.35},
                                               .speed = 4,
                                               .acceleration = i % 5 == 0 ? 12.0 : 0});
      goals[id] = places[30 + i];
      ASSERT_TRUE(house.crowd.MoveTo(id, PlanOf(goals[id]), 0, goals[id].z + 1));
    }
    EXPECT_TRUE(house.Settle());
    EXPECT_EQ(house.Count(AgentEventKind::kArrived), 30);
    EXPECT_EQ(house.Count(AgentEventKind::kDisplaced), 0);
    for (const AgentEvent& event : house.events[AgentEventKind::kArrived])
      EXPECT_LT(Distance3(AtHeight(event.at, event.height), goals[event.agent]), 0.2);
    EXPECT_EQ(house.overlap < 0.01, avoidance) << house.overlap;
  }
}

TEST_P(CrowdOnFloors, OppositeStreamsTakeTurnsOnANarrowStaircase) {
  House house({0, 2, 1.75, false}, GetParam());
  for (int i = 0; i < 8; ++i) {
    house.Send({2.0 + i, 12, 0}, {20.0 + i, 8, 3});
    house.Send({18.0 + i, 12, 3}, {2.0 + i, 8, 0});
  }
  EXPECT_TRUE(house.Settle(1200));
  EXPECT_EQ(house.Count(AgentEventKind::kArrived), 16);
  EXPECT_LT(house.overlap, 0.01);
}

TEST_P(CrowdOnFloors, GroupsGatherOverOneAnother) {
  House house(Bare(), GetParam());
  std::array<std::vector<AgentId>, 2> groups;
  for (int i = 0; i < 24; ++i)
    groups[static_cast<std::size_t>(i % 2)].push_back(house.Add({2.0 + i, 12, 0}));
  const Point goal{15, 1};  // Near the edge, which places must not spill over.
  ASSERT_TRUE(house.crowd.MoveGroup(groups[0], goal));
  ASSERT_TRUE(house.crowd.MoveGroup(groups[1], goal, 3));
  EXPECT_TRUE(house.Settle());
  EXPECT_EQ(house.Count(AgentEventKind::kArrived), 24);
  for (const double height : {0.0, 3.0}) {
    for (const AgentId id : groups[height > 0 ? 1 : 0])
      EXPECT_LT(Distance3(house.At(id), AtHeight(goal, height)), 2.9);
    EXPECT_EQ(house.crowd.AgentsNear(goal, 2.8, height).size(), 12);
  }
  EXPECT_EQ(house.crowd.AgentsNear(goal, 2.8).size(), 24);
}

TEST_P(CrowdOnFloors, RangesAndClearLinesAreIn3D) {
  House house(Bare(), GetParam());
  const Point3 target{15, 6, 3};
  const AgentId brawler = house.Send({15, 6, 0}, target, 1.5);
  const AgentId caster = house.Send({5, 6, 0}, target, 5);
  const AgentId archer = house.Add({16, 6, 0});
  ASSERT_TRUE(house.crowd.Give(
      archer, {.to = PlanOf(target), .range = 5, .clear_line = true, .to_height = 3}));
  const AgentId coward = house.Add({25, 3, 0});
  ASSERT_TRUE(
      house.crowd.Give(coward, {.to = {25, 3}, .goal = AwayFrom{}, .range = 2.5, .to_height = 3}));
  EXPECT_TRUE(house.Settle());
  EXPECT_EQ(house.Count(AgentEventKind::kArrived), 4);
  EXPECT_LT(Distance3(house.At(brawler), target), 1.6);
  EXPECT_NEAR(Distance3(house.At(caster), target), 5, 0.2);
  EXPECT_LT(house.At(caster).z, 1);
  EXPECT_GT(house.At(archer).z, 2.9);
  EXPECT_EQ(PlanOf(house.At(coward)), (Point{25, 3}));
}

TEST_P(CrowdOnFloors, ARingOnTheStairsIsAllInRange) {
  House house({0, 2, 4, false}, GetParam());
  const Point3 target{13.2, 17, 1.75};
  for (int i = 0; i < 6; ++i) house.Send({2.0 + i, 12, 0}, target, 2.5);
  EXPECT_TRUE(house.Settle());
  EXPECT_EQ(house.Count(AgentEventKind::kArrived), 6);
  // One that arrives beside its place may be a tread too low, until it has drifted there.
  for (int i = 0; i < 40; ++i) house.Tick();
  for (const AgentId id : house.crowd.agents()) EXPECT_LT(Distance3(house.At(id), target), 2.65);
}

TEST_P(CrowdOnFloors, AChaserFollowsItsPreyUpstairsAndDown) {
  House house(Bare(3), GetParam());
  const AgentId prey = house.Add({10, 5, 0});
  const AgentId chaser =
      house.Add({3, 5, 0}, {.body = Disc{0.4}, .speed = 5, .moved_by_game = true});
  for (const double height : {6.0, 0.0}) {
    ASSERT_TRUE(house.crowd.MoveTo(prey, {10, 5}, 0, height));
    for (int i = 0; i < 500; ++i) {
      ASSERT_TRUE(house.crowd.MoveTo(chaser, PlanOf(house.At(prey)), 1.5, house.At(prey).z));
      ASSERT_NO_FATAL_FAILURE(house.Tick());
    }
    EXPECT_LT(Distance3(house.At(chaser), {10, 5, height}), 1.7);
  }
}

TEST_P(CrowdOnFloors, GuardsBlockOnlyTheFlightThatTheyStandOn) {
  for (const bool has_ramps : {false, true}) {
    House house(Bare(3, has_ramps), GetParam());
    for (const double y : {15.7, 16.5, 17.3})
      house.Add({13.2, y, 4.75}, {.body = Disc{0.4}, .speed = 0});
    const AgentId under = house.Send({5, 13, 0}, {22, 13, 3});
    const AgentId past = house.Send({5, 13, 3}, {22, 13, 6});
    for (int i = 0; i < 140; ++i) ASSERT_NO_FATAL_FAILURE(house.Tick());
    EXPECT_LT(Distance3(house.At(under), {22, 13, 3}), 0.2);
    EXPECT_TRUE(house.Settle());
    EXPECT_EQ(house.crowd.StatusOf(past)->state,
              has_ramps ? AgentState::kIdle : AgentState::kStoppedShort);
    EXPECT_EQ(house.At(past).z > 5.9 && Distance3(house.At(past), {22, 13, 6}) < 0.2, has_ramps);
  }
}

INSTANTIATE_TEST_SUITE_P(Floors, CrowdOnFloors, testing::Bool(),
                         [](const auto& param) { return param.param ? "Mesh" : "Layers"; });

TEST(CrowdAndFloors, ThoseUpstairsNoticeNothingOfWhatGoesOnBelow) {
  std::array<std::vector<Point3>, 2> walks;
  for (const bool busy : {false, true}) {
    House house(Bare());
    const AgentId above = house.Send({2, 7, 3}, {28, 7, 3});
    for (int i = 0; busy && i < 10; ++i) house.Send({18.0 + i, 7, 0}, {2.0 + i, 7, 0});
    if (busy) house.Add({10, 7, 0}, {.body = Disc{1}, .speed = 0});
    for (int i = 0; i < 150; ++i) {
      if (busy && i == 30) house.service.Add(Obstacle{Box{{23, 5}, {25, 9}}, {}, {0, 1}});
      ASSERT_NO_FATAL_FAILURE(house.Tick());
      walks[busy ? 1 : 0].push_back(house.At(above));
    }
  }
  EXPECT_TRUE(walks[0] == walks[1]);
  EXPECT_TRUE((walks[0].back() == Point3{28, 7, 3}));
}

TEST(CrowdAndFloors, AWalkUpARampHasNoKink) {
  House house(Bare(2, true));
  const AgentId id = house.Send({7, -2.2, 0}, {19, -0.8, 3});
  for (int i = 0; i < 80; ++i) {
    ASSERT_NO_FATAL_FAILURE(house.Tick());
    EXPECT_NEAR(internal::Cross(PlanOf(house.At(id)) - Point{7, -2.2}, {12, 1.4}), 0, 1e-6);
    std::vector<double> heights;
    const std::vector<Point> path = *house.crowd.PathOf(id, &heights);
    ASSERT_EQ(heights.size(), path.size());
    EXPECT_EQ(heights[0], house.At(id).z);
  }
  EXPECT_EQ(house.Count(AgentEventKind::kArrived), 1);
}

TEST(CrowdAndFloors, PositionsFollowTheFloorUnlessGivenAHeight) {
  House house(Bare(2, true));
  const AgentId id = house.Add({8, -1.5, 1.5});
  house.crowd.Advance(0);
  const auto height_after = [&](Point at, std::optional<double> height) {
    EXPECT_TRUE(house.crowd.SetPosition(id, at, height));
    EXPECT_TRUE(house.crowd.Advance(0).empty());
    return house.At(id).z;
  };
  EXPECT_EQ(height_after({18, -1.5}, {}), 3);
  EXPECT_EQ(height_after({18, 5}, {}), 3);
  EXPECT_EQ(height_after({18, 5}, 2), 0);
  EXPECT_EQ(height_after({18, 5}, 50), 3);
  EXPECT_FALSE(house.crowd.SetPosition(id, {1, 1}, std::nan("")));
  EXPECT_FALSE(house.crowd.MoveTo(id, {1, 1}, 0, internal::kInfinity));
  EXPECT_FALSE(house.crowd.Add({.walker = {.height = 1, .step = 2}}));
}

TEST(CrowdAndFloors, EachKindOfWalkerTakesItsOwnWay) {
  House house(Bare(2, true));
  const AgentId cart =
      house.Add({5, 13, 0}, {.body = Disc{0.4}, .speed = 4, .walker = {.step = 0.1, .slope = 30}});
  const AgentId man = house.Send({5, 11, 0}, {22, 11, 3});
  ASSERT_TRUE(house.crowd.MoveTo(cart, {22, 13}, 0, 3));
  for (int i = 0; i < 10; ++i) house.Tick();
  EXPECT_LT(internal::BoxOf(*house.crowd.PathOf(cart)).min.y, 0);
  EXPECT_GT(internal::BoxOf(*house.crowd.PathOf(man)).max.y, 15);
  EXPECT_TRUE(house.Settle());
  EXPECT_EQ(house.Count(AgentEventKind::kArrived), 2);
}

TEST(CrowdAndFloors, AnAgentRidesItsFloorOrIsPutOnTheNearest) {
  Service service(*World::WithNoGround({{-50, -50}, {50, 50}}), Stage::Lockstep());
  Crowd crowd(service);
  const ObstacleId yard = service.AddLayer(Building::LayerOf({{{-20, -20}, {20, 20}}, 0}));
  const ObstacleId deck = service.AddLayer(Building::LayerOf({{{0, 0}, {10, 10}}, 3}));
  const AgentId id = crowd.Add({.at = {1, 5}, .body = Disc{0.4}, .speed = 1, .height = 3});
  ASSERT_TRUE(crowd.MoveTo(id, {9, 5}, 0, 50));
  const auto events = [&] { return crowd.Advance(0.05); };
  for (int i = 1; i <= 16; ++i) {
    ASSERT_TRUE(service.Raise(deck, 0.25));
    EXPECT_TRUE(events().empty());
    EXPECT_EQ(crowd.StatusOf(id)->height, 3 + 0.25 * i);
  }
  EXPECT_GT(crowd.StatusOf(id)->at.x, 1.5);

  const auto expect_displaced = [&](double from, double to) {
    const std::vector<AgentEvent> raised = events();
    ASSERT_FALSE(raised.empty());
    EXPECT_EQ(raised[0].kind, AgentEventKind::kDisplaced);
    EXPECT_EQ(raised[0].height, from);
    EXPECT_EQ(raised[0].to_height, to);
    EXPECT_EQ(crowd.StatusOf(id)->height, to);
  };
  ASSERT_TRUE(service.Raise(deck, 1));
  expect_displaced(7, 8);
  ASSERT_TRUE(service.Move(deck, {3, 0}));
  expect_displaced(8, 8);
  ASSERT_TRUE(service.Remove(deck));
  expect_displaced(8, 0);
  ASSERT_TRUE(service.SetEnabled(yard, false));
  events();
  EXPECT_EQ(crowd.StatusOf(id)->state, AgentState::kStuck);
  ASSERT_TRUE(service.SetEnabled(yard, true));
  for (int i = 0; i < 200; ++i) events();
  EXPECT_EQ(crowd.StatusOf(id)->at, (Point{9, 5}));
}

TEST(CrowdAndFloors, AFlatWorldGainsItsFirstLayerAndLosesItsLast) {
  Service service(*World::InBounds({{0, 0}, {40, 20}}), Stage::Lockstep());
  Crowd crowd(service, {.avoidance = true});
  const AgentId climber = crowd.Add({.at = {2, 10}, .body = Disc{0.4}, .speed = 4, .height = 7});
  const AgentId passer = crowd.Add({.at = {2, 8}, .body = Disc{0.4}, .speed = 4});
  ASSERT_TRUE(crowd.MoveTo(climber, {22, 10}, 0, 9));
  ASSERT_TRUE(crowd.MoveTo(passer, {22, 8}));
  const auto play = [&](int ticks) {
    for (int i = 0; i < ticks; ++i) crowd.Advance(0.05);
  };
  play(10);
  EXPECT_EQ(crowd.StatusOf(climber)->height, 0);
  const ObstacleId ramp = service.AddLayer(Building::LayerOf({{{10, 6}, {24, 12}}, 0, 0.5}));
  play(200);
  EXPECT_EQ(crowd.StatusOf(climber)->at, (Point{22, 10}));
  EXPECT_NEAR(crowd.StatusOf(climber)->height, 6, 0.15);
  EXPECT_EQ(crowd.StatusOf(passer)->at, (Point{22, 8}));
  EXPECT_EQ(crowd.StatusOf(passer)->height, 0);

  ASSERT_TRUE(crowd.MoveTo(climber, {30, 10}));
  play(10);
  ASSERT_TRUE(service.Remove(ramp));
  play(1);
  EXPECT_EQ(crowd.StatusOf(climber)->height, 0);
  play(100);
  EXPECT_EQ(crowd.StatusOf(climber)->at, (Point{30, 10}));
}

TEST(CrowdAndFloors, CostlyGroundCountsOnItsOwnFloor) {
  House house(Bare(), false, true, Stage::Lockstep({"profiles.dry.cost.mud=20"}));
  house.service.Add(Area{Box{{12, 4}, {18, 10}}, {"mud"}, {3, 3}});
  const AgentSpec spec{.body = Disc{0.4}, .speed = 4, .profiles = {"dry"}};
  std::vector<AgentId> ids;
  for (int i = 0; i < 8; ++i) {
    ids.push_back(house.Add({2.0 + i, 7, i % 2 * 3.0}, spec));
    ASSERT_TRUE(house.crowd.MoveTo(ids.back(), {21.0 + i, 7}, 0, i % 2 * 3.0));
  }
  std::array<int, 2> inside{};
  for (int i = 0; i < 200; ++i) {
    ASSERT_NO_FATAL_FAILURE(house.Tick());
    for (const AgentId id : ids)
      inside[house.At(id).z > 1 ? 1 : 0] +=
          internal::Contains({{12.3, 4.3}, {17.7, 9.7}}, PlanOf(house.At(id))) ? 1 : 0;
  }
  EXPECT_GT(inside[0], 0);
  EXPECT_EQ(inside[1], 0);
  EXPECT_EQ(house.Count(AgentEventKind::kArrived), 8);
}

}  // namespace
}  // namespace tusk
