#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "core/geometry/vec.h"
#include "tools/scenes/outline.h"
#include "tools/scenes/props.h"
#include "tools/scenes/scenes.h"

namespace tusk::scenes {
namespace {

constexpr Box kBounds{{0, 0}, {32, 24}};

// Draws the points of one shape: near each other, and all on the grid of twos or none.
class Scribble {
 public:
  explicit Scribble(Random& random)
      : random_(random), on_grid_(Chance(random, 0.5)), center_(Snapped(random.In(kBounds))) {}

  Shape AnyShape() {
    switch (random_.Below(8)) {
      case 0:
      case 1:
        return Wall{Points(2 + random_.Below(3), 9), Rounding()};
      case 2:
        return Polygon{.outline = Tangle(), .radius = Rounding()};
      case 3:
        return Frame();
      default:
        return SimpleShape();
    }
  }

  Shape SimpleShape() {
    switch (random_.Below(6)) {
      case 0:
        return Circle{center_, Size(0.2, 4)};
      case 1:
        return Capsule{center_, Near(6), Size(0.1, 1.5)};
      case 2: {
        Polygon blob = Blob(random_, center_, Size(2, 6), 7);
        if (Chance(random_, 0.5)) std::reverse(blob.outline.begin(), blob.outline.end());
        blob.radius = Rounding();
        return blob;
      }
      default:
        return Box{center_, center_ + Point{2 * Size(0.1, 5), 2 * Size(0.1, 4)}};
    }
  }

 private:
  Point Snapped(Point p) const {
    return Rounded(on_grid_ ? Point{2 * std::round(p.x / 2), 2 * std::round(p.y / 2)} : p);
  }
  Point Near(double reach) { return Snapped(random_.In(internal::Around(center_, reach))); }
  double Size(double least, double most) {
    const double size = random_.Between(least, most);
    return on_grid_ ? std::ceil(size) : std::round(size * 1000) / 1000;
  }
  double Rounding() { return Chance(random_, 0.25) ? Size(0.05, 0.8) : 0; }

  std::vector<Point> Points(std::size_t count, double reach) {
    std::vector<Point> points;
    while (points.size() < count) {
      const Point p = Near(reach);
      if (std::find(points.begin(), points.end(), p) == points.end()) points.push_back(p);
    }
    return points;
  }

  // A ring through random points, which often crosses itself, but does not lie along one line.
  std::vector<Point> Tangle() {
    while (true) {
      std::vector<Point> ring = Points(3 + random_.Below(4), 6);
      if (internal::Cross(ring[1] - ring[0], ring[2] - ring[0]) != 0) return ring;
    }
  }

  Polygon Frame() {
    const Box hole{center_, center_ + Point{2 * Size(1, 3), 2 * Size(1, 3)}};
    Polygon frame = PolygonOf(internal::Grown(hole, Size(0.1, 1)));
    frame.holes.push_back(PolygonOf(hole).outline);
    return frame;
  }

  Random& random_;
  bool on_grid_;
  Point center_;
};

Obstacle MessyObstacle(Random& random, const Map& map, bool tagged) {
  if (!map.features.empty() && Chance(random, 0.05)) {
    return std::get<Obstacle>(map.features.back().feature);
  }
  Obstacle obstacle{Scribble(random).AnyShape()};
  if (Chance(random, 0.2) && tagged) obstacle.tags = {"water"};
  return obstacle;
}

Area MessyArea(Random& random) {
  constexpr std::array kTags{"mud", "mud", "road", "road", "door", "private"};
  Area area{Scribble(random).SimpleShape(), {kTags[random.Below(kTags.size())]}};
  if (Chance(random, 0.15) && area.tags[0] != "mud") area.tags.emplace_back("mud");
  return area;
}

Link MessyLink(Random& random) {
  Link link{.from = Rounded(random.In(kBounds)), .to = Rounded(random.In(kBounds))};
  if (Chance(random, 0.7)) link.cost = static_cast<double>(1 + random.Below(40)) / 2;
  link.one_way = Chance(random, 0.5);
  if (Chance(random, 0.3)) link.tags = {"ladder"};
  return link;
}

}  // namespace

Map Messy(std::uint64_t seed, const Mess& mess) {
  Random random(seed);
  Map map{.bounds = kBounds};
  for (int i = 0; i < mess.obstacles; ++i) {
    map.features.push_back({.feature = MessyObstacle(random, map, mess.areas > 0)});
  }
  for (int i = 0; i < mess.areas; ++i) map.features.push_back({.feature = MessyArea(random)});
  for (int i = 0; i < mess.links; ++i) map.features.push_back({.feature = MessyLink(random)});
  return map;
}

}  // namespace tusk::scenes
