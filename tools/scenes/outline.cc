#include "tools/scenes/outline.h"

#include <variant>

#include "core/geometry/vec.h"

namespace tusk::scenes {
namespace {

std::vector<Point> Closed(std::vector<Point> ring) {
  if (ring.size() == 1 || ring.front() != ring.back()) ring.push_back(ring.front());
  return ring;
}

struct Outliner {
  Outline operator()(const Polygon& polygon) const {
    Outline outline{{Closed(polygon.outline)}, true, polygon.radius};
    for (const std::vector<Point>& hole : polygon.holes) outline.lines.push_back(Closed(hole));
    return outline;
  }
  Outline operator()(const Box& box) const { return (*this)(PolygonOf(box)); }
  Outline operator()(const Wall& wall) const { return {{wall.points}, false, wall.radius}; }
  Outline operator()(const Circle& c) const { return {{{c.center, c.center}}, false, c.radius}; }
  Outline operator()(const Capsule& c) const { return {{{c.a, c.b}}, false, c.radius}; }
};

}  // namespace

Outline OutlineOf(const Shape& shape) { return std::visit(Outliner{}, shape); }

Polygon PolygonOf(const Box& box) {
  return {.outline = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}};
}

Box BoundsOf(const Shape& shape) {
  const Outline outline = OutlineOf(shape);
  Box box = internal::kEmptyBox;
  for (const std::vector<Point>& line : outline.lines) {
    for (const Point p : line) box = internal::Union(box, p);
  }
  return internal::Grown(box, outline.radius);
}

}  // namespace tusk::scenes
