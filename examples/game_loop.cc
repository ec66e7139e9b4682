// The program that docs/guide.md builds up: a world, a path, an agent, a door and a crowd.
#include <tusk/crowd.h>

#include <iostream>
#include <utility>
#include <vector>

namespace {

constexpr double kFrame = 1.0 / 30;

void AskForAPath(tusk::Service& paths) {
  const tusk::Ticket ticket =
      paths.Request({.from = {2, 5}, .to = {9, 9}, .body = tusk::Disc{0.5}});
  while (paths.StateOf(ticket) != tusk::RequestState::kClosed) {
    for (const tusk::PathUpdate& update : paths.Tick()) {
      if (update.final()) std::cout << ToString(update.status) << " " << update.length << "\n";
    }
  }
}

// Runs frames until this many agents have come to rest.
void Play(tusk::Crowd& crowd, std::size_t agents) {
  while (agents > 0) {
    for (const tusk::AgentEvent& event : crowd.Advance(kFrame)) {
      std::cout << ToString(event.kind) << " at " << event.at.x << "," << event.at.y << "\n";
      using enum tusk::AgentEventKind;
      if (event.kind == kArrived || event.kind == kAsCloseAsItGets) --agents;
    }
  }
}

}  // namespace

int main() {
  tusk::World world = *tusk::World::InBounds({{0, 0}, {30, 10}});
  world.Add(tusk::Wall{.points = {{15, 0}, {15, 4}}, .radius = 0.2});
  world.Add(tusk::Wall{.points = {{15, 6}, {15, 10}}, .radius = 0.2});
  world.Add(tusk::Circle{.center = {6, 7}, .radius = 1});
  const tusk::ObstacleId door = world.Add(tusk::Box{{14.8, 4}, {15.2, 6}});
  tusk::Service paths(std::move(world));

  AskForAPath(paths);

  tusk::Crowd crowd(paths, {.avoidance = true});
  const tusk::AgentId wolf = crowd.Add({.at = {2, 5}, .body = tusk::Disc{0.5}, .speed = 4});
  crowd.MoveTo(wolf, {28, 2});
  Play(crowd, 1);

  paths.SetEnabled(door, false);
  Play(crowd, 1);

  std::vector<tusk::AgentId> pack;
  for (double y = 1; y < 10; y += 1.5) {
    pack.push_back(crowd.Add({.at = {2, y}, .body = tusk::Disc{0.4}, .speed = 3}));
  }
  crowd.MoveGroup(pack, {22, 6});
  Play(crowd, pack.size());

  for (const tusk::AgentId id : crowd.agents()) {
    const tusk::AgentStatus status = *crowd.StatusOf(id);
    std::cout << ToString(status.state) << " at " << status.at.x << "," << status.at.y << "\n";
  }
}
