// As golden_test.cc, for a 3D level with stairs, layers, edits, a crowd and a save.
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "tests/support/driving.h"
#include "tests/worker/crowd/building.h"

namespace tusk {
namespace {

constexpr std::uint64_t kGoldenFloorsHash = 0xad9ff22b7df70140;
constexpr std::uint64_t kGoldenFloorsSave = 0xf0e261bdecad50f3;

// Its dice are rolled afresh from the tick, so a peer that has loaded can play on.
struct LevelGame {
  static LevelGame Start(const Config& config) {
    LevelGame made;
    World world = made.plan.AsMesh();
    Mesh crate{.tags = {"crate"}};
    Building::AddPrism(crate, {{{1, 6.5}, {2, 7.5}}, 4}, 1);
    made.crate = AddMesh(world, crate);
    EXPECT_TRUE(world.Raise(AddMesh(world, crate), 3));
    made.balcony = world.AddLayer(Building::LayerOf({{{30, 4}, {36, 10}}, 3, 0.125}));
    made.door = world.Add(Obstacle{Wall{{{6, 15}, {10, 15}}, 0.1}, {}, {3, 5}});
    world.Add(Area{Circle{{15, 7}, 3}, {"mud"}, {0, 1}});
    world.Add(Link{.from = {28.5, 13.5}, .to = {28.5, 13.5}, .cost = 4, .to_height = 6});
    made.game.service = std::make_unique<Service>(std::move(world), config, MakeThreadExecutor(3));
    made.game.crowd = std::make_unique<Crowd>(*made.game.service, CrowdOptions{.avoidance = true});
    internal::Random dice(1);
    for (int i = 0; i < 24; ++i) {
      const Point3 at = made.plan.Anywhere(dice);
      made.game.crowd->Add({.at = internal::PlanOf(at),
                            .body = Disc{0.4},
                            .speed = 4,
                            .profiles = std::vector<std::string>(i % 3 == 0 ? 1 : 0, "dry"),
                            .team = i % 8 == 0 ? 1 : 0,
                            .height = at.z,
                            .walker = {.step = i % 4 == 0 ? 0.1 : 0.5}});
    }
    return made;
  }

  void Act() {
    Service& service = *game.service;
    Crowd& crowd = *game.crowd;
    const std::uint64_t tick = service.ticks();
    internal::Random dice(tick);
    const Point3 from = plan.Anywhere(dice);
    const Point3 to = plan.Anywhere(dice);
    const Point goal = internal::PlanOf(to);
    const std::vector<AgentId> ids = crowd.agents();
    const AgentId agent = ids[dice.Below(ids.size())];
    PathRequest request{.from = internal::PlanOf(from),
                        .to = goal,
                        .body = Disc{0.4},
                        .from_height = from.z,
                        .to_height = to.z};
    if (tick % 4 == 0) request.goal = ToAnyOf{{goal, {33, 7}}, {to.z, 4}};
    if (tick % 6 == 0) request.range = 4;
    service.Request(request);
    if (tick % 3 == 0)
      crowd.Give(agent, {.to = goal,
                         .range = tick % 2 == 0 ? 3.0 : 0,
                         .clear_line = tick % 4 == 0,
                         .to_height = to.z});
    if (tick % 70 == 1) crowd.MoveGroup(std::span(ids).first(8), goal, to.z);
    if (tick % 40 == 0) crowd.SetPosition(agent, request.from, from.z + 1);
    if (tick % 40 == 0) service.SetEnabled(door, tick % 80 == 0);
    if (tick % 50 == 10) service.Move(crate, {1.7, 0.1});
    if (tick % 90 == 20) service.Raise(balcony, 0.1);
  }

  // Advances and then acts, so that a save finds edits and orders that no tick has seen.
  internal::Hash Play(int ticks) {
    using internal::MixPoint, internal::MixReal;
    internal::Hash hash = 0;
    for (int i = 0; i < ticks; ++i) {
      for (const AgentEvent& event : game.crowd->Advance(0.1)) {
        hash = MixReal(hash + event.agent.value + static_cast<int>(event.kind), event.to_height);
        arrivals += event.kind == AgentEventKind::kArrived ? 1 : 0;
      }
      for (const PathUpdate& update : game.crowd->other_updates()) {
        hash = MixReal(hash + update.ticket.value + static_cast<int>(update.status), update.cost);
        for (const double height : update.heights) hash = MixReal(hash, height);
      }
      for (const AgentId id : game.crowd->agents())
        hash =
            MixReal(MixPoint(hash, game.crowd->StatusOf(id)->at), game.crowd->StatusOf(id)->height);
      Act();
    }
    return hash;
  }

  std::string Save() { return *SaveGame(*game.service, game.crowd.get()); }

  Building plan{7, 3, 3, true};
  LoadedGame game;
  ObstacleId crate;
  ObstacleId balcony;
  ObstacleId door;
  int arrivals = 0;
};

Config LevelRules() {
  return ConfigWith(
      {"service.lockstep=true", "service.steps_per_tick=1500", "profiles.dry.cost.mud=4"});
}

class GoldenFloors : public testing::TestWithParam<std::string_view> {};

TEST_P(GoldenFloors, IsThatOfTheRecordedGameWhetherSavedOrLoaded) {
  const Config own = ConfigWith({GetParam()}, LevelRules());
  LevelGame saver = LevelGame::Start(own);
  const internal::Hash opening = saver.Play(160);
  ASSERT_TRUE(saver.game.service->Reconfigure(LevelRules()));  // A save holds the config.
  const std::string bytes = saver.Save();
  const internal::Hash save = internal::MixText(0, bytes);
  EXPECT_EQ(save, kGoldenFloorsSave) << std::hex << "0x" << save;
  LevelGame loader{saver.plan, *LoadGameWithMeshes(bytes, MakeThreadExecutor(3)), saver.crate,
                   saver.balcony, saver.door};
  ASSERT_TRUE(loader.game.service->Reconfigure(own));
  for (LevelGame* peer : {&saver, &loader}) {
    const internal::Hash hash = internal::Mix(opening, peer->Play(60));
    EXPECT_EQ(hash, kGoldenFloorsHash) << std::hex << "0x" << hash;
  }
  EXPECT_GT(saver.arrivals, 20);
}

INSTANTIATE_TEST_SUITE_P(Lockstep, GoldenFloors,
                         testing::Values("service.threads=false", "search.vector_sweeps=false"));

}  // namespace
}  // namespace tusk
