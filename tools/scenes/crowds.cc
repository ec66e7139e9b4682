#include "tools/scenes/crowds.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "core/geometry/vec.h"
#include "tools/scenes/props.h"

namespace tusk::scenes {
namespace {

double LargestOf(const Troops& troops) {
  return *std::max_element(troops.radii.begin(), troops.radii.end());
}
double SpacingOf(const Troops& troops) { return 2 * LargestOf(troops) + 0.3; }
int FilesOf(const Troops& troops) { return static_cast<int>(std::ceil(std::sqrt(troops.count))); }
double DepthOf(const Troops& troops) { return FilesOf(troops) * SpacingOf(troops); }

// Adds an agent near each place, and returns their indices.
std::vector<std::size_t> Enlist(CrowdScene& scene, const Troops& troops,
                                const std::vector<Point>& places) {
  Random random(troops.seed * 1000 + scene.agents.size());
  std::vector<double> radii;
  for (std::size_t i = 0; i < places.size(); ++i) {
    radii.push_back(troops.radii[i % troops.radii.size()]);
    std::swap(radii.back(), radii[random.Below(radii.size())]);
  }
  std::vector<std::size_t> members;
  for (std::size_t i = 0; i < places.size(); ++i) {
    members.push_back(scene.agents.size());
    scene.agents.push_back({.at = Rounded(places[i] + random.In(internal::Around({}, 0.05))),
                            .body = Disc{radii[i]},
                            .speed = troops.speed});
  }
  return members;
}

// A square about the x axis whose first rank is at x = `front`, with the rest farther from 0.
std::vector<Point> Block(const Troops& troops, double front) {
  const int files = FilesOf(troops);
  std::vector<Point> places;
  for (int i = 0; i < troops.count; ++i) {
    const int rank = i / files;
    places.push_back({front + std::copysign(rank * SpacingOf(troops), front),
                      (i % files - (files - 1) / 2.0) * SpacingOf(troops)});
  }
  return places;
}

// Sends each to its mirror image across x = 0, or all of them to their centre's.
void SendAcross(CrowdScene& scene, const Troops& troops, const std::vector<Point>& places) {
  const std::vector<std::size_t> members = Enlist(scene, troops, places);
  Point sum;
  for (const std::size_t i : members) {
    const Point image{-scene.agents[i].at.x, scene.agents[i].at.y};
    if (!troops.grouped) scene.commands.push_back({{i}, {image}});
    sum = sum + image;
  }
  if (troops.grouped) scene.commands.push_back({members, {Rounded(sum * (1.0 / troops.count))}});
}

// Open ground with a wall along x = 0. `gaps` are the ends of its openings, in ascending y.
Map Divided(Point half_size, double thickness, std::vector<double> gaps) {
  Map map{.bounds = {-half_size, half_size}};
  gaps.insert(gaps.begin(), -half_size.y);
  gaps.push_back(half_size.y);
  for (std::size_t i = 0; i < gaps.size(); i += 2) {
    AddObstacle(map, Box{{-thickness / 2, gaps[i]}, {thickness / 2, gaps[i + 1]}});
  }
  return map;
}

}  // namespace

CrowdScene DoorSwap(const Troops& troops, double width) {
  const auto rows = static_cast<int>(std::ceil(std::sqrt(1.6 * troops.count) - 1e-9));
  const double spacing = SpacingOf(troops);
  const double side = rows * (spacing - 0.1) + 0.4;
  CrowdScene scene{Divided({side + 0.5, side / 2}, 1, {-width / 2, width / 2})};
  for (const double sign : {-1.0, 1.0}) {
    std::vector<Point> places;
    for (int i = 0; i < troops.count; ++i) {
      const int column = i / rows;
      places.push_back({sign * (side - LargestOf(troops) - spacing * column),
                        (i % rows - (rows - 1) / 2.0) * (spacing - 0.1)});
    }
    SendAcross(scene, troops, places);
  }
  return scene;
}

CrowdScene Bridge(const Troops& troops, double width, double length) {
  const double bank = DepthOf(troops) + 15;
  CrowdScene scene{Divided({length / 2 + bank, bank}, length, {-width / 2, width / 2})};
  for (const double sign : {-1.0, 1.0}) {
    SendAcross(scene, troops, Block(troops, sign * (length / 2 + 6)));
  }
  return scene;
}

CrowdScene TwoDoors(const Troops& troops, double apart) {
  const double half = LargestOf(troops) + 0.1;
  const double bank = DepthOf(troops) + 15;
  CrowdScene scene{Divided({bank, bank + apart}, 1, {-half, half, apart - 3, apart + 3})};
  SendAcross(scene, troops, Block(troops, -6));
  return scene;
}

CrowdScene GuardedGate(const Troops& troops, double apart) {
  std::vector<double> gaps{-1.7, 1.7};
  if (apart > 0) gaps.insert(gaps.end(), {apart - 1.7, apart + 1.7});
  const double bank = DepthOf(troops) + 20;
  CrowdScene scene{Divided({bank, bank + apart}, 1, gaps)};
  SendAcross(scene, troops, Block(troops, -10));
  for (const double y : {-1.1, 0.0, 1.1}) {
    scene.agents.push_back({.at = {0, y}, .body = Disc{0.5}, .speed = 0});
  }
  return scene;
}

CrowdScene BlockedCorridor(const Troops& troops, double radius, double length) {
  const double half = radius + 0.2;
  CrowdScene scene{Divided({length / 2 + 15, 15}, length, {-half, half})};
  Random random(troops.seed);
  std::vector<Point> places;
  for (int i = 0; i < troops.count; ++i) {
    const double room = half - LargestOf(troops) - 0.05;
    places.push_back({length * ((i + 0.5) / troops.count - 0.5),
                      (i % 2 == 0 ? 1 : -1) * random.Between(room / 2, room)});
  }
  Enlist(scene, troops, places);
  scene.commands.push_back({{scene.agents.size()}, {{length / 2 + 8, 0}}});
  scene.agents.push_back({.at = {-length / 2 - 8, 0}, .body = Disc{radius}, .speed = troops.speed});
  return scene;
}

CrowdScene UnbrokenWall(const Troops& troops) {
  const double bank = DepthOf(troops) + 25;
  CrowdScene scene{Divided({bank, bank}, 1, {})};
  scene.commands.push_back({Enlist(scene, troops, Block(troops, -20)), {{10, 0}}});
  return scene;
}

CrowdScene Surround(const Troops& troops, double radius) {
  CrowdScene scene{{.bounds = internal::Around({}, DepthOf(troops) + radius + 25)}};
  const std::vector<std::size_t> members = Enlist(scene, troops, Block(troops, -radius - 15));
  const Order attack{.range = radius + LargestOf(troops) + 0.25};
  if (troops.grouped) scene.commands.push_back({members, attack});
  for (std::size_t i = 0; !troops.grouped && i < members.size(); ++i) {
    scene.commands.push_back({{i}, attack});
  }
  scene.agents.push_back({.body = Disc{radius}, .speed = 0});
  return scene;
}

// Floods a lattice, so that nobody starts on the far side of a wall.
CrowdScene March(const Troops& troops, Map map, Point from, Point to) {
  CrowdScene scene{std::move(map)};
  const Service service(std::move(BuildWorld(scene.map)->world));
  BodyView view = *service.ViewFor(Disc{LargestOf(troops) + 0.08});
  using Site = std::pair<int, int>;
  std::vector<Site> sites{{0, 0}};
  std::set<Site> seen{{0, 0}};
  std::vector<Point> places;
  const auto place_of = [&](Site site) {
    return from + Point{1.0 * site.first, 1.0 * site.second} * SpacingOf(troops);
  };
  for (std::size_t i = 0; i < sites.size() && std::ssize(places) < troops.count; ++i) {
    places.push_back(place_of(sites[i]));
    for (const Site& step : {Site{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
      const Site next{sites[i].first + step.first, sites[i].second + step.second};
      if (view.IsClear(places.back(), place_of(next)) && seen.insert(next).second) {
        sites.push_back(next);
      }
    }
  }
  scene.commands.push_back({Enlist(scene, troops, places), {to}});
  return scene;
}

std::vector<AgentId> Begin(const CrowdScene& scene, Crowd& crowd) {
  std::vector<AgentId> ids;
  ids.reserve(scene.agents.size());
  for (const AgentSpec& agent : scene.agents) ids.push_back(crowd.Add(agent));
  for (const auto& [indices, order] : scene.commands) {
    std::vector<AgentId> members;
    members.reserve(indices.size());
    for (const std::size_t i : indices) members.push_back(ids[i]);
    members.size() == 1 ? crowd.Give(members[0], order) : crowd.GiveGroup(members, order);
  }
  return ids;
}

std::vector<std::pair<std::string, CrowdScene>> CrowdScenes(std::uint64_t seed) {
  return {{"door-swap", DoorSwap({.count = 40, .seed = seed, .speed = 4}, 3)},
          {"bridge", Bridge({.seed = seed}, 6)},
          {"narrow-bridge", Bridge({.seed = seed, .radii = {0.5, 0.8, 1.1}}, 4)},
          {"two-doors", TwoDoors({.count = 250, .seed = seed})},
          {"guarded-gate", GuardedGate({.count = 10, .seed = seed})},
          {"blocked-corridor", BlockedCorridor({.count = 12, .seed = seed})},
          {"unbroken-wall", UnbrokenWall({.count = 100, .seed = seed})},
          {"surround", Surround({.count = 30, .seed = seed})}};
}

}  // namespace tusk::scenes
