// Scenes that each pose one problem.
#include <array>
#include <cstddef>
#include <utility>
#include <vector>

#include "core/geometry/vec.h"
#include "tools/scenes/props.h"
#include "tools/scenes/scenes.h"

namespace tusk::scenes {
namespace {

// Whether each cell of a maze has lost its wall towards greater x, and towards greater y.
using Openings = std::vector<std::array<bool, 2>>;

// A random depth-first walk, which makes long corridors.
Openings Carve(Random& random, std::size_t side) {
  Openings openings(side * side);
  std::vector<bool> seen(side * side);
  std::vector<std::size_t> trail{0};
  while (!trail.empty()) {
    const std::size_t cell = trail.back();
    seen[cell] = true;
    std::vector<std::size_t> fresh;
    if (cell % side > 0 && !seen[cell - 1]) fresh.push_back(cell - 1);
    if (cell % side + 1 < side && !seen[cell + 1]) fresh.push_back(cell + 1);
    if (cell / side > 0 && !seen[cell - side]) fresh.push_back(cell - side);
    if (cell / side + 1 < side && !seen[cell + side]) fresh.push_back(cell + side);
    if (fresh.empty()) {
      trail.pop_back();
      continue;
    }
    const std::size_t next = fresh[random.Below(fresh.size())];
    openings[std::min(cell, next)][next / side == cell / side ? 0 : 1] = true;
    trail.push_back(next);
  }
  return openings;
}

}  // namespace

Scene UTrap(double depth) {
  Map map{.bounds = {{0, 0}, {2 * depth, 2 * depth}}};
  const Box u = internal::Grown(map.bounds, -depth / 2);
  AddObstacle(map, Wall{{u.min, {u.max.x, u.min.y}, u.max, {u.min.x, u.max.y}}, 0.25});
  return {std::move(map), {u.max.x - 2, depth}, {u.max.x + 2, depth}};
}

Scene Maze(std::uint64_t seed, int cells_a_side) {
  constexpr double kCell = 2;
  const Point extent{kCell * cells_a_side, kCell * cells_a_side};
  Random random(seed);
  const Openings openings = Carve(random, static_cast<std::size_t>(cells_a_side));
  Map map{.bounds = {{0, 0}, extent}};
  auto open = openings.begin();
  for (int y = 1; y <= cells_a_side; ++y) {
    for (int x = 1; x <= cells_a_side; ++x, ++open) {
      const Point corner{kCell * x, kCell * y};
      if (x < cells_a_side && !(*open)[0])
        AddObstacle(map, Wall{{corner - Point{0, kCell}, corner}});
      if (y < cells_a_side && !(*open)[1])
        AddObstacle(map, Wall{{corner - Point{kCell, 0}, corner}});
    }
  }
  const Point middle{kCell / 2, kCell / 2};
  return {std::move(map), middle, extent - middle};
}

Scene Door(double width) {
  const Box doorway{{10, 5 - width / 2}, {11, 5 + width / 2}};
  Map map{.bounds = {{0, 0}, {21, 10}}};
  AddObstacle(map, Box{{10, 0}, {11, doorway.min.y}});
  AddObstacle(map, Box{{10, doorway.max.y}, {11, 10}});
  AddObstacle(map, doorway, {"door"}).id = "door";
  return {std::move(map), {3, 5}, {18, 5}};
}

}  // namespace tusk::scenes
