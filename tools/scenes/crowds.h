// Seeded scenes for crowds, which tests, benchmarks and the viewer share. Lengths are in metres.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "tusk/crowd.h"
#include "tusk/map.h"

namespace tusk::scenes {

struct CrowdScene {
  // A group's order if it has several members.
  struct Command {
    std::vector<std::size_t> members;  // Indices into `agents`.
    Order order;
  };

  Map map;
  std::vector<AgentSpec> agents{};
  std::vector<Command> commands{};
};

// Those who walk in a scene.
struct Troops {
  int count = 50;  // On each side, where there are two.
  std::uint64_t seed = 1;
  std::vector<double> radii{0.5};  // Dealt out evenly, in a random order.
  double speed = 3;
  bool grouped = false;  // One order to a side, in place of one to each agent.
};

// Two rooms, 10 by 10 for forty agents, whose occupants swap through a door.
CrowdScene DoorSwap(const Troops& troops, double width);
// Two armies swap banks over a bridge.
CrowdScene Bridge(const Troops& troops, double width, double length = 20);
// An army faces a door for one, with a door 6 wide `apart` from it.
CrowdScene TwoDoors(const Troops& troops, double apart = 15);
// Three guards of speed 0 fill the gate ahead. Another stands open `apart` from it, unless that
// is 0.
CrowdScene GuardedGate(const Troops& troops, double apart = 12);
// The last agent, of this radius, must get through a corridor 0.4 wider in which the troops idle.
CrowdScene BlockedCorridor(const Troops& troops, double radius = 1.1, double length = 20);
// A group is sent to a point behind a wall with no way through.
CrowdScene UnbrokenWall(const Troops& troops);
// The troops attack the last agent, which has this radius and speed 0 and stands at the origin.
CrowdScene Surround(const Troops& troops, double radius = 2);
// A group gathers round `from`, and marches across any map.
CrowdScene March(const Troops& troops, Map map, Point from, Point to);

// Adds the agents to a crowd in the scene's world, and gives their orders. Returns their ids.
std::vector<AgentId> Begin(const CrowdScene& scene, Crowd& crowd);

// The scenes above at their usual sizes, by name.
std::vector<std::pair<std::string, CrowdScene>> CrowdScenes(std::uint64_t seed);

}  // namespace tusk::scenes
