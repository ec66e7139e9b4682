// Routes a guard through rooms, before and after a door is locked.
#include <iostream>
#include <utility>

#include "tusk/room_service.h"

int main() {
  tusk::RoomGraph graph;
  const tusk::RoomId yard = graph.AddRoom({.name = "yard"});
  const tusk::RoomId cellar = graph.AddRoom({.name = "cellar", .tags = {"dark"}});
  const tusk::RoomId hall = graph.AddRoom({.name = "hall"});
  const tusk::ExitId door = graph.AddExit({.from = yard, .to = hall, .name = "north"});
  graph.AddExit({.from = yard, .to = cellar, .name = "down"});
  graph.AddExit({.from = cellar, .to = hall, .name = "up"});

  tusk::Config config;
  config.profiles["guard"] = {.forbid = {"locked"}, .cost = {{"dark", 3}}};
  tusk::RoomService routes(std::move(graph), config);
  const auto print_route = [&] {
    const tusk::RoomUpdate route =
        routes.FindNow({.from = yard, .to = hall, .profiles = {"guard"}});
    std::cout << "cost " << route.cost << ":";
    for (const tusk::ExitId exit : route.exits) std::cout << " " << routes.graph().NameOf(exit);
    std::cout << "\n";
  };

  print_route();
  routes.Edit([&](tusk::RoomGraph& rooms) { (void)rooms.SetTags(door, {"locked"}); });
  print_route();
}
