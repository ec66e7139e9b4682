#include "tools/scenes/landscape.h"

#include <algorithm>
#include <span>

#include "core/geometry/vec.h"
#include "tools/scenes/outline.h"

namespace tusk::scenes {
namespace {

using internal::Left;

constexpr double kStepsInHalfWidths = 1.5;

int StepsIn(double length, double half_width) {
  return 1 + static_cast<int>(length / (kStepsInHalfWidths * half_width));
}

}  // namespace

Landscape::Landscape(std::uint64_t seed, double side, const Box& yard)
    : random_(seed), yard_(yard), map_{.bounds = {{0, 0}, {side, side}}} {}

bool Landscape::Add(Shape shape, std::vector<std::string> tags) {
  const Box box = BoundsOf(shape);
  if (internal::Overlap(box, yard_) || !internal::Overlap(box, map_.bounds)) return false;
  AddObstacle(map_, std::move(shape), std::move(tags));
  return true;
}

// In pieces, as a game would hold them, that overlap by a step so that no crack is left.
void Landscape::AddCliffs(const std::vector<Point>& spine, double half_width) {
  constexpr std::size_t kPointsAPiece = 12;
  for (std::size_t first = 0; first + 1 < spine.size(); first += kPointsAPiece - 2) {
    const std::size_t count = std::min(kPointsAPiece, spine.size() - first);
    Add(Cliff(random_, std::span(spine).subspan(first, count), half_width));
  }
}

void Landscape::AddRidge(double length, double stretch, double half_width) {
  const Point heading = Heading(random_.Between(0, 1));
  Point at = random_.In(map_.bounds) - heading * (length / 2);
  while (length > 0) {
    const double run = std::min(length, stretch * random_.Between(0.5, 1.5));
    const std::vector<Point> spine =
        Trail(random_, at, heading, kStepsInHalfWidths * half_width, StepsIn(run, half_width));
    AddCliffs(spine, half_width);
    at = spine.back() + heading * (half_width * random_.Between(2, 4));
    length -= run;
  }
}

void Landscape::AddValley(double depth, double half_width) {
  const double step = kStepsInHalfWidths * half_width;
  const Point heading = Heading(random_.Between(0, 1));
  const Point start = random_.In(map_.bounds);
  const std::vector<Point> side = Trail(random_, start, heading, step, StepsIn(depth, half_width));
  const int steps_across = 2 + StepsIn(depth / 3, half_width);
  const Point across = Left(heading) * step;

  std::vector<Point> spine(side.rbegin(), side.rend());
  for (int i = 1; i < steps_across; ++i) spine.push_back(start + across * i);
  for (const Point p : side) spine.push_back(p + across * steps_across);
  AddCliffs(spine, half_width);
}

void Landscape::AddLake(Point center, double radius) {
  Add(Blob(random_, center, radius, 24 + static_cast<int>(radius / 2)), {"water"});
}

void Landscape::AddForest(const Box& district, std::size_t count) {
  while (count > 0) {
    if (Add(Tree(random_, random_.In(district)))) --count;
  }
}

void Landscape::AddTown(const Box& district, std::size_t count) {
  constexpr double kLot = 10;
  constexpr int kLotsToAStreet = 4;
  const Point heading = Heading(random_.Between(0, 1));
  const int reach = static_cast<int>(internal::LongerSide(district) / kLot);
  std::size_t houses = count / 2;
  for (int row = -reach; row <= reach; ++row) {
    for (int column = -reach; column <= reach && houses > 0; ++column) {
      const Point lot = internal::Center(district) + Turned({column * kLot, row * kLot}, heading);
      if (row % kLotsToAStreet == 0 || column % kLotsToAStreet == 0) continue;
      if (internal::Contains(district, lot) && Add(House(random_, lot, 0.45 * kLot, heading))) {
        --houses;
        --count;
      }
    }
  }
  while (count > 0) {
    const Point at = random_.In(district);
    if (Chance(random_, 0.2) ? Add(Fence(random_, at, heading)) : Add(Crate(random_, at))) --count;
  }
}

void Landscape::AddDebris(const Box& district, std::size_t count) {
  while (count > 0) {
    const Point at = random_.In(district);
    if (Add(Chance(random_, 0.7) ? Rock(random_, at) : Crate(random_, at))) --count;
  }
}

void AddEnclosure(Map& map, const Box& outer, double thickness, const std::string& gate_id) {
  const Box inner = internal::Grown(outer, -thickness);
  for (const Box& wall :
       {Box{outer.min, {outer.max.x, inner.min.y}}, Box{{inner.max.x, outer.min.y}, outer.max},
        Box{{outer.min.x, inner.max.y}, outer.max}, Box{outer.min, {inner.min.x, outer.max.y}}}) {
    AddObstacle(map, wall);
  }
  map.features.back().id = gate_id;
}

}  // namespace tusk::scenes
