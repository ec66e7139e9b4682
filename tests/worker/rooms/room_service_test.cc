#include "tusk/room_service.h"

#include <gtest/gtest.h>

#include <atomic>
#include <cmath>
#include <thread>

#include "core/base/hash.h"
#include "tests/support/graph_services.h"
#include "tools/scenes/dungeon.h"
#include "tusk/graph_files.h"

namespace tusk {
namespace {

// hall - yard - gate - vault - niche, both ways, with a costly one-way chute from hall to vault.
class RoomServiceTest : public testing::Test {
 protected:
  RoomService Serve(Config config = {}) {
    config.profiles["polite"] = {.forbid = {"locked"}, .toll = {{"door", 100}}};
    config.profiles["quick"] = {.cost = {{"door", 0.5}}};
    config.profiles["staff"] = {.allow = {"private"}};
    config.tags.restricted = {"private"};
    config.backoff.failures = 2;
    RoomGraph graph;
    RoomId last;
    for (RoomId* room : {&hall_, &yard_, &gate_, &vault_, &niche_}) {
      *room = graph.AddRoom({});
      if (last) graph.AddExit({last, *room});
      if (last) graph.AddExit({*room, last});
      last = *room;
    }
    door_ = graph.ExitsBetween(gate_, vault_).at(0);
    EXPECT_TRUE(graph.SetTags(door_, {"door"}));
    chute_ = graph.AddExit({hall_, vault_, 50});
    return RoomService(std::move(graph), config, MakeThreadExecutor(2));
  }

  static void Switch(RoomService& service, ExitId exit, bool on) {
    service.Edit([&](RoomGraph& graph) { EXPECT_TRUE(graph.SetEnabled(exit, on)); });
  }

  RoomId hall_, yard_, gate_, vault_, niche_;
  ExitId door_, chute_;
};

TEST_F(RoomServiceTest, ProfilesCombineAndRoutesNameTheirExits) {
  const RoomService service = Serve();
  EXPECT_EQ(service.FindNow({hall_, vault_}).exits.back(), door_);
  EXPECT_EQ(service.FindNow({hall_, vault_, {"quick"}}).cost, 2.5);
  EXPECT_EQ(service.FindNow({hall_, vault_, {"polite"}}).exits, std::vector{chute_});
  EXPECT_EQ(service.FindNow({gate_, vault_, {"quick", "polite"}}).cost, 52);
  EXPECT_EQ(service.FindNow({hall_, hall_}).stops, std::vector{hall_});
  EXPECT_EQ(service.FindNow({hall_, vault_, {"rude"}}).status, Status::kInvalid);
}

TEST_F(RoomServiceTest, ARoomsTagsApplyOnceToEveryExitIntoIt) {
  RoomService service = Serve();
  service.Edit([&](RoomGraph& graph) { EXPECT_TRUE(graph.SetTags(vault_, {"door", "private"})); });
  EXPECT_EQ(service.FindNow({hall_, vault_}).status, Status::kUnreachable);
  EXPECT_EQ(service.FindNow({gate_, vault_, {"staff", "polite"}}).cost, 101);
  EXPECT_EQ(service.FindNow({vault_, hall_}).cost, 3);
}

TEST_F(RoomServiceTest, StaleIdsAndBadEditsAreRefused) {
  RoomService service = Serve();
  service.Edit([&](RoomGraph& graph) {
    EXPECT_TRUE(graph.Remove(vault_));
    EXPECT_NE(graph.AddRoom({"new"}), vault_);
    EXPECT_FALSE(graph.AddRoom({"new"}));
    EXPECT_FALSE(graph.Remove(vault_));
    EXPECT_FALSE(graph.SetEnabled(door_, true));
    EXPECT_FALSE(graph.AddExit({hall_, vault_}));
    EXPECT_FALSE(graph.AddExit({hall_, yard_, std::nan("")}));
  });
  EXPECT_EQ(service.graph().exit_count(), 4U);
  EXPECT_EQ(service.FindNow({hall_, vault_}).status, Status::kInvalid);
}

TEST_F(RoomServiceTest, BackoffEndsWithTheDoorAndNotWithAnEditElsewhere) {
  RoomService service = Serve();
  Switch(service, door_, false);
  Switch(service, chute_, false);
  const RoomRequest trip{hall_, vault_};
  for (int i = 0; i < 2; ++i) EXPECT_EQ(StatusOf(service, trip), Status::kUnreachable);
  service.Edit([&](RoomGraph& graph) {
    graph.AddExit({hall_, gate_});
    graph.AddExit({niche_, vault_});
  });
  EXPECT_EQ(StatusOf(service, RoomRequest{yard_, vault_}), Status::kBackedOff);
  EXPECT_EQ(StatusOf(service, RoomRequest{niche_, vault_}), Status::kFound);
  EXPECT_EQ(StatusOf(service, trip), Status::kBackedOff);
  Switch(service, door_, true);
  EXPECT_EQ(StatusOf(service, trip), Status::kFound);
}

TEST_F(RoomServiceTest, AnEditOnTheRouteLiftsTheThrottle) {
  RoomService service = Serve();
  const auto ask = [&](RoomId from) {
    return StatusOf(service, RoomRequest{.from = from, .to = vault_, .agent = 1});
  };
  EXPECT_EQ(ask(hall_), Status::kFound);
  service.Edit([&](RoomGraph& graph) { graph.AddExit({hall_, niche_, 9}); });
  EXPECT_EQ(ask(yard_), Status::kThrottled);
  Switch(service, door_, false);
  EXPECT_EQ(ask(yard_), Status::kFound);
}

TEST_F(RoomServiceTest, ARunningSearchKeepsItsVersion) {
  RoomService service = Serve(InSteps(1));
  service.Request({hall_, vault_});
  service.Tick();
  service.Edit([&](RoomGraph& graph) { EXPECT_TRUE(graph.Remove(gate_)); });
  RoomUpdate last;
  while (service.open_requests() > 0) {
    for (const RoomUpdate& update : service.Tick()) last = update;
  }
  EXPECT_EQ(last.cost, 3);
  EXPECT_EQ(last.world_version + 1, service.FindNow({hall_, vault_}).world_version);
}

TEST(RoomService, LandmarksCutTheStepsAndOutliveDoors) {
  RoomService service(std::move(ParseRooms(scenes::Dungeon(1, 30))->graph), {},
                      MakeThreadExecutor(1));
  const auto steps_for_trips = [&](int count) {
    const std::uint64_t before = service.metrics().search_steps;
    internal::Random random(1);
    const auto any = [&] { return service.graph().Find(std::to_string(random.Below(3000))); };
    for (int i = 0; i < count; ++i) UpdatesFor(service, RoomRequest{any(), any()});
    return service.metrics().search_steps - before;
  };
  steps_for_trips(800);
  const std::uint64_t surveys = service.metrics().surveys;
  service.Edit([](RoomGraph& graph) {
    const ExitId door = graph.ExitsBetween(graph.Find("0"), graph.Find("1")).at(0);
    EXPECT_TRUE(graph.SetEnabled(door, false) && graph.SetEnabled(door, true));
  });
  const std::uint64_t with = steps_for_trips(50);
  EXPECT_EQ(service.metrics().surveys, surveys);
  Config plain;
  plain.hierarchy.enabled = false;
  ASSERT_TRUE(service.Reconfigure(plain));
  EXPECT_LT(3 * with, steps_for_trips(50));
}

TEST(RoomService, AnswersFromOtherThreadsWhileRoomsChange) {
  RoomService service(std::move(ParseRooms(scenes::Dungeon(2, 4))->graph), {},
                      MakeThreadExecutor(2));
  const RoomRequest trip{service.graph().Find("0"), service.graph().Find("399")};
  const double long_way = service.FindNow(trip).cost;
  // Even versions have a shortcut.
  const auto check = [long_way](const RoomUpdate& update) {
    if (update.final()) {
      EXPECT_EQ(update.cost, update.world_version % 2 == 0 ? 0.5 : long_way);
    }
  };
  std::atomic<bool> stop = false;
  std::thread reader([&] {
    while (!stop) check(service.FindNow(trip));
  });
  ExitId shortcut;
  for (int i = 0; i < 200 || service.open_requests() > 0; ++i) {
    service.Edit([&](RoomGraph& graph) {
      shortcut = graph.Remove(shortcut) ? ExitId{} : graph.AddExit({trip.from, trip.to, 0.5});
    });
    i < 200 ? static_cast<void>(service.Request(trip)) : service.Wait();
    for (const RoomUpdate& update : service.Tick()) check(update);
  }
  stop = true;
  reader.join();
}

TEST(RoomService, ARealMudGetsExactCosts) {
  const std::filesystem::path folder = RealGraphs() / "rooms";
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << "no real rooms";
  const RoomService service(std::move(ReadRooms(folder / "exits.csv")->graph),
                            *LoadConfig(folder / "profiles.toml"));
  for (const auto& [name, profiles] : std::vector<std::pair<std::string, std::vector<std::string>>>{
           {"plain", {}}, {"mob", {"mob"}}, {"polite+ranger", {"polite", "ranger"}}}) {
    const std::vector<KnownRoute> routes = ReadKnownRoutes(folder / ("exits." + name + ".tsv"));
    ASSERT_FALSE(routes.empty());
    for (const KnownRoute& known : routes) {
      const RoomUpdate route = service.FindNow(
          {service.graph().Find(known.from), service.graph().Find(known.to), profiles});
      EXPECT_EQ(route.status == Status::kFound ? route.cost : -1, known.best);
    }
  }
}

}  // namespace
}  // namespace tusk
