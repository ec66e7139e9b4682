// Scenes the size of one game level.
#include <cmath>
#include <utility>

#include "core/geometry/vec.h"
#include "tools/scenes/landscape.h"
#include "tools/scenes/scenes.h"

namespace tusk::scenes {
namespace {

using internal::Around;

Map Furnish(std::uint64_t seed, double side, const Box& yard) {
  Landscape land(seed, side, yard);
  Random& random = land.random();
  const Box bounds = land.map().bounds;
  const auto per_hectare = [side](double count) {
    return static_cast<std::size_t>(std::round(count * side * side / 10000));
  };
  const auto patch = [&](double reach) {
    return internal::Intersection(bounds, Around(random.In(bounds), reach));
  };
  for (std::size_t i = per_hectare(0.9); i > 0; --i)
    land.AddRidge(random.Between(50, 160), 70, 2.5);
  for (std::size_t i = per_hectare(0.3); i > 0; --i) land.AddValley(random.Between(25, 60), 2);
  for (std::size_t i = per_hectare(0.3); i > 0; --i) {
    const Point center = random.In(bounds);
    land.AddLake(center, random.Between(10, 25));
  }
  for (std::size_t i = per_hectare(0.7); i > 0; --i) land.AddTown(patch(28), 50);
  for (std::size_t i = per_hectare(0.6); i > 0; --i) land.AddForest(patch(20), 50);
  land.AddDebris(bounds, per_hectare(40));
  return std::move(land.map());
}

}  // namespace

Map Level(std::uint64_t seed, double side) { return Furnish(seed, side, internal::kEmptyBox); }

Scene Pen(std::uint64_t seed, double side) {
  const Point center{side / 2, side / 2};
  Map map = Furnish(seed, side, Around(center, 12));
  AddEnclosure(map, Around(center, 4), 0.5, "gate");
  return {std::move(map), center + Point{10, 1}, center};
}

}  // namespace tusk::scenes
