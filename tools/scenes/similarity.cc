#include "tools/scenes/similarity.h"

#include <variant>
#include <vector>

#include "core/geometry/vec.h"
#include "tools/scenes/outline.h"
#include "tools/scenes/props.h"

namespace tusk::scenes {
namespace {

// Moves each kind of thing in place.
struct Mover {
  const Similarity& by;

  void operator()(std::vector<Point>& points) const {
    for (Point& p : points) p = by.Apply(p);
  }
  void operator()(Box& box) const { box = {by.Apply(box.min), by.Apply(box.max)}; }
  void operator()(Polygon& polygon) const {
    (*this)(polygon.outline);
    for (std::vector<Point>& hole : polygon.holes) (*this)(hole);
    polygon.radius *= by.scale;
  }
  void operator()(Wall& wall) const {
    (*this)(wall.points);
    wall.radius *= by.scale;
  }
  void operator()(Circle& c) const { c = {by.Apply(c.center), c.radius * by.scale}; }
  void operator()(Capsule& c) const { c = {by.Apply(c.a), by.Apply(c.b), c.radius * by.scale}; }
  void operator()(Shape& shape) const {
    if (const Box* box = std::get_if<Box>(&shape); box != nullptr && Turns())
      shape = PolygonOf(*box);
    std::visit(*this, shape);
  }
  void operator()(Obstacle& obstacle) const { (*this)(obstacle.shape); }
  void operator()(Area& area) const { (*this)(area.shape); }
  void operator()(Link& link) const {
    link.from = by.Apply(link.from);
    link.to = by.Apply(link.to);
    if (link.cost) *link.cost *= by.scale;
  }

  bool Turns() const { return by.heading != Point{1, 0}; }
};

}  // namespace

Point Similarity::Apply(Point p) const { return Turned(p, heading) * scale + shift; }

Point Similarity::Undo(Point p) const {
  return Turned((p - shift) * (1 / scale), {heading.x, -heading.y});
}

Body Similarity::Apply(const Body& body) const {
  if (const Disc* disc = std::get_if<Disc>(&body)) return Disc{disc->radius * scale};
  Convex convex = std::get<Convex>(body);
  for (Point& corner : convex.corners) corner = Turned(corner, heading) * scale;
  return convex;
}

Map Similarity::Apply(const Map& map) const {
  const Mover move{*this};
  Map moved{.floor = map.floor, .features = map.features};
  Polygon frame = PolygonOf(map.bounds);
  if (move.Turns() && moved.floor.empty()) moved.floor.push_back(frame);
  move(frame);
  moved.bounds = BoundsOf(frame);
  for (Polygon& polygon : moved.floor) move(polygon);
  for (MapFeature& entry : moved.features) std::visit(move, entry.feature);
  return moved;
}

}  // namespace tusk::scenes
