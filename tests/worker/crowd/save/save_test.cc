#include "tusk/save.h"

#include <gtest/gtest.h>

#include "core/base/hash.h"
#include "core/geometry/vec.h"
#include "tests/support/driving.h"
#include "tools/scenes/crowds.h"
#include "tools/scenes/scenes.h"
#include "worker/crowd/state.h"

namespace tusk {
namespace {

using internal::Hash, internal::Mix, internal::MixPoint, internal::MixReal;

// One peer of a game in which everything happens. Its dice are rolled afresh from the tick.
struct Peer {
  static Peer Start(const Map& map) {
    const Config config =
        ConfigWith({"service.lockstep=true", "service.threads=false", "service.steps_per_tick=400",
                    "profiles.p.cost.mud=3", "profiles.p.forbid=private"});
    MapWorld built = *BuildWorld(map);
    Peer peer{
        {},
        built.ids,
        built.world.AddCostGrid({.area = map.bounds, .width = 21, .height = 19, .tags = {"mud"}})};
    peer.game.service = std::make_unique<Service>(std::move(built.world), config);
    peer.game.crowd = std::make_unique<Crowd>(*peer.game.service, CrowdOptions{.avoidance = true});
    return peer;
  }

  void Act(internal::Random& dice) {
    Service& service = *game.service;
    Crowd& crowd = *game.crowd;
    const auto anywhere = [&] { return dice.In(service.bounds()); };
    const auto profiles = [&] { return std::vector<std::string>(dice.Below(2), "p"); };
    ObstacleId& feature = features[dice.Below(features.size())];
    const std::vector<AgentId> ids = crowd.agents();
    const AgentId agent = ids.empty() ? AgentId{} : ids[dice.Below(ids.size())];
    const Ticket ticket = service.Request({.from = anywhere(),
                                           .to = anywhere(),
                                           .body = Disc{0.3},
                                           .profiles = profiles(),
                                           .agent = dice.Below(9),
                                           .refine = dice.Below(8) == 0});
    switch (dice.Below(26)) {
      case 0:
        service.SetEnabled(feature, dice.Below(2) == 0);
        break;
      case 1:
        service.Move(feature, dice.In(internal::Around({}, 0.3)));
        break;
      case 2:
        service.Remove(feature);
        feature = service.Add(Circle{anywhere(), 0.5});
        break;
      case 3:
        service.Cancel(ticket);
        break;
      case 4:
        crowd.Remove(agent);
        break;
      case 5:
        crowd.MoveGroup(std::span(ids).first(ids.size() / 2), anywhere());
        break;
      case 6:
        crowd.GiveGroup(std::span(ids).last(ids.size() / 3), {.to = anywhere(), .range = 2});
        break;
      case 7:
        crowd.SetPosition(agent, anywhere());
        break;
      case 8:
        crowd.Give(agent, {.to = anywhere(), .goal = Wander{dice.Next()}, .range = 5});
        break;
      case 13:
        service.Move(danger, dice.In(internal::Around({}, 0.3)));
        break;
      case 14:
        EXPECT_TRUE(service.SetCosts(danger, static_cast<int>(dice.Below(18)),
                                     static_cast<int>(dice.Below(16)), 3,
                                     std::vector(9, 1 + 0.3F * static_cast<float>(dice.Below(4)))));
        break;
      case 9:
      case 10:
      case 11:
      case 12:
        crowd.Add({.at = anywhere(),
                   .body = Disc{0.2 + 0.15 * static_cast<double>(dice.Below(3))},
                   .speed = 3,
                   .profiles = profiles(),
                   .waits_at_links = dice.Below(4) == 0,
                   .acceleration = dice.Below(4) == 0 ? 6.0 : 0,
                   .team = static_cast<int>(dice.Below(4) / 3)});
        break;
      default:
        crowd.CrossLink(agent), crowd.MoveTo(agent, anywhere());
    }
  }

  // Advances and then acts, so that a save finds edits and orders that no tick has seen.
  Hash Play(int ticks) {
    Hash hash = 0;
    for (int i = 0; i < ticks; ++i) {
      for (const AgentEvent& event : game.crowd->Advance(0.05)) {
        hash = MixPoint(
            Mix(hash + event.agent.value + event.link.value, static_cast<Hash>(event.kind)),
            event.to);
      }
      for (const PathUpdate& update : game.crowd->other_updates()) {
        hash = MixReal(Mix(hash + update.ticket.value + update.world_version,
                           static_cast<Hash>(update.status)),
                       update.cost);
      }
      for (const AgentId id : game.crowd->agents())
        hash = MixPoint(hash + id.value, game.crowd->StatusOf(id)->at);
      internal::Random dice(game.service->ticks());
      Act(dice);
    }
    return hash;
  }

  std::string Save() { return *SaveGame(*game.service, game.crowd.get(), "extra"); }

  LoadedGame game;
  std::vector<ObstacleId> features;
  ObstacleId danger;
};

TEST(SavedGame, APeerThatLoadsGoesOnLikeThePeerThatSaved) {
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    Peer saver = Peer::Start(scenes::Messy(seed, {.obstacles = 12, .areas = 4, .links = 2}));
    saver.Play(150);
    for (int round = 0; round < 4; ++round) {
      Result<LoadedGame> game = LoadGame(saver.Save());
      ASSERT_TRUE(game) << game.error().message;
      EXPECT_EQ(game->extra, "extra");
      EXPECT_EQ(game->service->config(), saver.game.service->config());
      Peer loader{*std::move(game), saver.features, saver.danger};
      ASSERT_EQ(loader.Play(60), saver.Play(60)) << "seed " << seed << ", round " << round;
      ASSERT_EQ(loader.Save(), saver.Save());
    }
    EXPECT_GT(saver.game.crowd->size(), 20);
  }
}

TEST(SavedGame, ACrowdThatIsLoadedEverySecondStillGetsThrough) {
  const scenes::CrowdScene scene = scenes::Bridge({.count = 12, .grouped = true}, 1.5);
  LoadedGame game = Peer::Start(scene.map).game;
  scenes::Begin(scene, *game.crowd);
  std::size_t arrived = 0;
  for (int second = 0; second < 50; ++second) {
    for (int i = 0; i < 20; ++i) {
      for (const AgentEvent& event : game.crowd->Advance(0.05))
        arrived += event.kind == AgentEventKind::kArrived ? 1 : 0;
    }
    game = *LoadGame(*SaveGame(*game.service, game.crowd.get()));
  }
  EXPECT_EQ(arrived, 24);
}

TEST(SavedGame, EachOpenRequestEndsOnceOnBothSidesWithWorkersRunning) {
  const scenes::Scene maze = scenes::Maze(1, 12);
  Service service(std::move(BuildWorld(maze.map)->world), {}, MakeThreadExecutor(2));
  for (int i = 0; i < 40; ++i)
    service.Request({.from = maze.from, .to = maze.to, .body = Disc{i == 0 ? -1 : 0.5}});
  service.Cancel(Ticket{2});
  const LoadedGame game = *LoadGame(*SaveGame(service), MakeThreadExecutor(1));
  EXPECT_EQ(game.crowd, nullptr);
  for (Service* each : {&service, game.service.get()}) {
    const auto finals = Drain(*each);
    ASSERT_EQ(finals.size(), 40);
    for (const auto& [ticket, update] : finals) {
      EXPECT_EQ(update.status, ticket.value == 1   ? Status::kInvalid
                               : ticket.value == 2 ? Status::kCancelled
                                                   : Status::kFound);
    }
  }
}

TEST(SavedGame, AForgedRouteLeadsThroughNoWall) {
  namespace inner = internal::crowd;
  const Box wall{{9, -1}, {11, 15}};
  const Point goal{18, 2};
  for (const std::string_view moment : {"walking", "just placed", "at a link"}) {
    World world = *World::InBounds({{0, 0}, {20, 20}});
    world.Add(wall);
    world.Add(Link{.from = {2, 2}, .to = {4, 2}});
    Service service(std::move(world), ConfigWith({"service.threads=false"}));
    Crowd crowd(service);
    const AgentId id = crowd.Add({.at = {2, 2}, .body = Disc{0.5}, .speed = 2});
    ASSERT_TRUE(crowd.MoveTo(id, goal));
    crowd.Advance(1e-9);

    inner::State& state = *inner::State::Of(crowd);
    inner::Agent& agent = *state.roster.Find(id);
    const bool at_link = moment == "at a link";
    state.queue.Withdraw(agent);
    agent.route = inner::Route({{agent.at}, {.at = {{4, 2}, 0}, .by_link = at_link}, {{goal, 0}}});
    agent.state = at_link ? AgentState::kAtLink : AgentState::kWalking;
    agent.ending = inner::Ending::kGoal;
    if (moment == "just placed") state.Put(agent, agent.at);

    const Result<LoadedGame> game = LoadGame(*SaveGame(service, &crowd));
    ASSERT_TRUE(game) << game.error().message;
    if (at_link) {
      ASSERT_TRUE(game->crowd->CrossLink(id));
    }
    const inner::Agent& loaded = *inner::State::Of(*game->crowd)->roster.Find(id);
    for (int tick = 0; tick < 600; ++tick) {
      game->crowd->Advance(0.05);
      ASSERT_FALSE(internal::Contains(wall, loaded.at)) << moment;
    }
    EXPECT_LT(internal::Distance(loaded.at, goal), 1) << moment;
  }
}

TEST(SavedGame, AnAnswerOfVastCostIsSaved) {
  World world = *World::InBounds({{0, 0}, {20, 20}});
  world.Add(Area{Box{{0, 0}, {20, 20}}, {"lava"}});
  Service service(std::move(world), ConfigWith({"profiles.p.cost.lava=1e120"}),
                  MakeThreadExecutor(1));
  service.Request({.from = {1, 1}, .to = {9, 1}, .profiles = {"p"}});
  service.Wait();
  const Result<std::string> bytes = SaveGame(service);
  ASSERT_TRUE(bytes) << bytes.error().message;
  EXPECT_GT(Drain(*LoadGame(*bytes)->service).begin()->second.cost, 1e120);
}

TEST(SavedGame, DamageIsRefusedWithItsCause) {
  Peer peer = Peer::Start(scenes::Messy(1));
  peer.Play(30);
  const std::string bytes = peer.Save();
  const auto fault = [](const std::string& damaged) {
    const Result<LoadedGame> game = LoadGame(damaged);
    return game ? "" : game.error().message;
  };
  const auto flipped = [&](std::size_t at) {
    std::string copy = bytes;
    copy[at] ^= 4;
    return copy;
  };
  for (const auto& [damaged, cause] :
       std::vector<std::pair<std::string, std::string>>{{"", "not a saved game"},
                                                        {bytes.substr(0, 20), "cut short"},
                                                        {bytes.substr(0, 500), "cut short"},
                                                        {bytes + "\n", "too long"},
                                                        {flipped(9), "version 6"},
                                                        {flipped(300), "checksum"}}) {
    EXPECT_NE(fault(damaged).find(cause), std::string::npos) << fault(damaged);
  }
  for (std::size_t at = 0; at < bytes.size(); at += at < 40 ? 1 : 37)
    EXPECT_NE(fault(flipped(at)), "") << at;

  Service other(*World::InBounds({{0, 0}, {1, 1}}));
  EXPECT_FALSE(SaveGame(other, peer.game.crowd.get()));
}

}  // namespace
}  // namespace tusk
