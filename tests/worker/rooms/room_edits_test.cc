// Random edits and requests, against Bellman-Ford over plain lists.
#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <set>

#include "core/base/hash.h"
#include "tests/support/graph_services.h"
#include "tusk/room_service.h"
#include "tusk/world.h"

namespace tusk {
namespace {

class Model {
 public:
  explicit Model(std::uint64_t seed) : random_(seed) {}

  static Profile Picky() {
    return {.forbid = {"locked"}, .cost = {{"road", 0.25}, {"mud", 3}}, .toll = {{"mud", 2}}};
  }

  void AddRoom(RoomGraph& graph) {
    const Room room{.tags = AnyTags()};
    rooms_[graph.AddRoom(room)] = room;
  }

  void AddExit(RoomGraph& graph) {
    const Exit exit{AnyRoom(), AnyRoom(), AnyCost(), AnyTags()};
    exits_[graph.AddExit(exit)] = exit;
  }

  void Edit(RoomGraph& graph) {
    const RoomId room = AnyRoom();
    const ExitId exit = AnyOf(exits_);
    switch (random_.Below(12)) {
      case 0:
        ASSERT_TRUE(graph.Remove(room));
        rooms_.erase(room);
        std::erase_if(exits_,
                      [&](auto& e) { return e.second.from == room || e.second.to == room; });
        return AddRoom(graph);
      case 1:
        exits_.erase(exit);
        ASSERT_TRUE(graph.Remove(exit));
        return;
      case 2:
        ASSERT_TRUE(graph.SetTags(room, rooms_[room].tags = AnyTags()));
        return;
      case 3:
        ASSERT_TRUE(graph.SetTags(exit, exits_[exit].tags = AnyTags()));
        return;
      case 4:
        ASSERT_TRUE(graph.SetCost(exit, exits_[exit].cost = AnyCost()));
        return;
      case 5:
      case 6:
      case 7:
        return AddExit(graph);
      default:
        return Toggle(graph, off_.size() > 10 ? *off_.begin() : exit);
    }
  }

  RoomRequest AnyRequest() {
    // Half go to one room, so that backoff is armed.
    RoomRequest request{AnyRoom(), random_.Below(2) == 0 ? rooms_.rbegin()->first : AnyRoom()};
    if (random_.Below(2) == 0) request.profiles = {"picky"};
    return request;
  }

  void Check(const RoomRequest& request, const RoomUpdate& route) const {
    const bool picky = !request.profiles.empty();
    std::map<RoomId, double> costs = {{request.from, 0}};
    for (bool changed = true; std::exchange(changed, false);) {
      for (const auto& [id, exit] : exits_) {
        if (!costs.contains(exit.from)) continue;
        const double cost = costs[exit.from] + FareOf(id, picky);
        if (cost >= (costs.contains(exit.to) ? costs[exit.to] : HUGE_VAL)) continue;
        costs[exit.to] = cost;
        changed = true;
      }
    }
    ASSERT_EQ(route.status == Status::kFound, costs.contains(request.to)) << ToString(route.status);
    if (route.status != Status::kFound) return;
    double paid = 0;
    for (std::size_t i = 0; i < route.exits.size(); ++i) {
      EXPECT_EQ(exits_.at(route.exits[i]).from, route.stops.at(i));
      EXPECT_EQ(exits_.at(route.exits[i]).to, route.stops.at(i + 1));
      paid += FareOf(route.exits[i], picky);
    }
    EXPECT_EQ(route.stops.back(), request.to);
    EXPECT_EQ(paid, costs[request.to]);
    EXPECT_EQ(route.cost, paid);
  }

 private:
  template <class Id, class Item>
  Id AnyOf(const std::map<Id, Item>& items) {
    return std::next(items.begin(), static_cast<int>(random_.Below(items.size())))->first;
  }
  RoomId AnyRoom() { return AnyOf(rooms_); }
  double AnyCost() { return static_cast<double>(random_.Below(20)) / 2; }
  std::vector<std::string> AnyTags() {
    std::vector<std::string> tags;
    for (const char* tag : {"locked", "road", "mud", "road", "mud"}) {
      if (random_.Below(12) == 0) tags.emplace_back(tag);
    }
    return tags;
  }

  void Toggle(RoomGraph& graph, ExitId exit) {
    const bool enable = off_.erase(exit) > 0;
    if (!enable) off_.insert(exit);
    EXPECT_EQ(static_cast<bool>(graph.SetEnabled(exit, enable)), exits_.contains(exit));
  }

  double FareOf(ExitId id, bool picky) const {
    const Exit& exit = exits_.at(id);
    if (off_.contains(id)) return HUGE_VAL;
    if (!picky) return exit.cost;
    std::set<std::string> tags(exit.tags.begin(), exit.tags.end());
    tags.insert(rooms_.at(exit.to).tags.begin(), rooms_.at(exit.to).tags.end());
    if (tags.contains("locked")) return HUGE_VAL;
    const double cost = exit.cost * (tags.contains("road") ? 0.25 : 1);
    return tags.contains("mud") ? 3 * cost + 2 : cost;
  }

  internal::Random random_;
  std::map<RoomId, Room> rooms_;
  std::map<ExitId, Exit> exits_;
  std::set<ExitId> off_;
};

// Or an edit could put another under the landmarks and surveys of the one that it was lent.
static_assert(!std::is_move_assignable_v<RoomGraph> && !std::is_move_assignable_v<World>);

TEST(RoomEdits, EveryAnswerIsTheCheapestAndNoBackoffIsWrong) {
  Model model(1);
  RoomGraph graph;
  for (int i = 0; i < 140; ++i) model.AddRoom(graph);
  for (int i = 0; i < 330; ++i) model.AddExit(graph);
  Config config;
  config.service.threads = false;
  config.backoff.failures = 1;
  config.profiles["picky"] = Model::Picky();
  RoomService service(std::move(graph), config);
  for (int round = 0; round < 200; ++round) {
    service.Edit([&](RoomGraph& edited) { model.Edit(edited); });
    for (int i = 0; i < 15; ++i) {
      const RoomRequest request = model.AnyRequest();
      ASSERT_NO_FATAL_FAILURE(model.Check(request, UpdatesFor(service, request).back()));
    }
  }
  const Metrics metrics = service.metrics();
  EXPECT_GT(metrics.surveys, 50U);
  EXPECT_GT(metrics.count(Status::kBackedOff), 100U);
  EXPECT_GT(metrics.count(Status::kFound), 500U);
}

}  // namespace
}  // namespace tusk
