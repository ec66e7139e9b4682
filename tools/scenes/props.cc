// The order in which arguments are evaluated differs between compilers, so no call here takes two
// random numbers unless they are in braces.
#include "tools/scenes/props.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <utility>

#include "core/geometry/vec.h"

namespace tusk::scenes {
namespace {

using internal::Left;
using internal::Unit;

Polygon Placed(std::vector<Point> outline, Point center, Point heading) {
  for (Point& p : outline) p = Rounded(center + Turned(p, heading));
  return {.outline = std::move(outline)};
}

}  // namespace

// A series for a small part of the angle, which is then doubled.
Point Heading(double turns) {
  constexpr int kDoublings = 8;
  const double angle = (turns - std::round(turns)) * 2 * std::numbers::pi / (1U << kDoublings);
  const double square = angle * angle;
  Point heading{1 - square / 2 * (1 - square / 12), angle * (1 - square / 6 * (1 - square / 20))};
  for (int i = 0; i < kDoublings; ++i) heading = Turned(heading, heading);
  return Unit(heading);
}

Point Turned(Point p, Point heading) { return heading * p.x + Left(heading) * p.y; }

// Adding zero turns -0 into 0.
Point Rounded(Point p) {
  return {std::round(p.x * 1000) / 1000 + 0.0, std::round(p.y * 1000) / 1000 + 0.0};
}

bool Chance(Random& random, double probability) { return random.Between(0, 1) < probability; }

Polygon Rectangle(Point center, Point half_sides, Point heading) {
  const auto [x, y] = half_sides;
  return Placed({{-x, -y}, {x, -y}, {x, y}, {-x, y}}, center, heading);
}

Polygon Blob(Random& random, Point center, double radius, int corners) {
  const Point heading = Heading(random.Between(0, 1));
  const double bulge_phase = random.Between(0, 1);
  const double roughness = std::min(0.3, 4.0 / corners);
  std::vector<Point> outline;
  for (int i = 0; i < corners; ++i) {
    const double turns = static_cast<double>(i) / corners;
    const double bulge = 0.85 + 0.15 * Heading(3 * turns + bulge_phase).x;
    outline.push_back(Heading(turns) * (radius * bulge * random.Between(1 - roughness, 1)));
  }
  return Placed(std::move(outline), center, heading);
}

Polygon House(Random& random, Point center, double half_side, Point heading) {
  const double x = half_side * random.Between(0.6, 1);
  const double y = half_side * random.Between(0.6, 1);
  if (Chance(random, 0.7)) return Rectangle(center, {x, y}, heading);
  return Placed({{-x, -y}, {x, -y}, {x, 0}, {0, 0}, {0, y}, {-x, y}}, center, heading);
}

Polygon Crate(Random& random, Point center) {
  const Point half_sides = random.In({{0.3, 0.3}, {1.2, 0.7}});
  return Rectangle(center, half_sides, Heading(random.Between(0, 1)));
}

Polygon Rock(Random& random, Point center) {
  const double radius = random.Between(0.6, 2.5);
  return Blob(random, center, radius, 4 + static_cast<int>(random.Below(3)));
}

Circle Tree(Random& random, Point center) {
  return {Rounded(center), static_cast<double>(20 + random.Below(50)) / 100};
}

Wall Fence(Random& random, Point from, Point heading) {
  const Point corner = from + heading * random.Between(3, 9);
  Wall fence{.points = {Rounded(from), Rounded(corner)}};
  if (Chance(random, 0.4)) {
    fence.points.push_back(Rounded(corner + Left(heading) * random.Between(2, 6)));
  }
  return fence;
}

Wall FenceRound(const Box& box) {
  return {{box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}, box.min}};
}

MapFeature& AddObstacle(Map& map, Shape shape, std::vector<std::string> tags) {
  MapFeature& entry = map.features.emplace_back();
  std::get<Obstacle>(entry.feature) = {std::move(shape), std::move(tags)};
  return entry;
}

std::vector<Point> Trail(Random& random, Point from, Point heading, double step, int steps) {
  std::vector<Point> trail{from};
  double drift = 0;  // Pulled back towards `heading`, so that a trail never closes on itself.
  for (int i = 0; i < steps; ++i) {
    drift = 0.95 * drift + random.Between(-0.03, 0.03);
    trail.push_back(trail.back() + Turned(heading, Heading(drift)) * step);
  }
  return trail;
}

Polygon Cliff(Random& random, std::span<const Point> spine, double half_width) {
  const std::size_t count = spine.size();
  Polygon cliff{.outline = std::vector<Point>(2 * count)};
  for (std::size_t i = 0; i < count; ++i) {
    const Point along = spine[std::min(i + 1, count - 1)] - spine[i == 0 ? 0 : i - 1];
    const Point across = Left(Unit(along)) * half_width;
    cliff.outline[i] = Rounded(spine[i] - across * random.Between(0.6, 1));
    cliff.outline[2 * count - 1 - i] = Rounded(spine[i] + across * random.Between(0.6, 1));
  }
  return cliff;
}

}  // namespace tusk::scenes
