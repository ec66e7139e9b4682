// Where a point lies in relation to one shape, by looking at every edge. The shape's radius is left
// out.
#pragma once

#include "core/geometry/collision_shape.h"

namespace tusk::internal {

inline Point NearestOnEdges(const CollisionShape& shape, Point p) {
  Point nearest = shape.vertices()[0].at;
  for (const Vertex& edge : shape.vertices()) {
    const Point on_edge = NearestOnSegment(p, edge.at, edge.next());
    if (Distance2(on_edge, p) < Distance2(nearest, p)) nearest = on_edge;
  }
  return nearest;
}

inline bool Encloses(const CollisionShape& shape, Point p) {
  if (!shape.filled() || !Contains(shape.box(), p)) return false;
  const Point outside{shape.box().min.x - LongerSide(shape.box()), p.y};
  bool inside = false;
  for (const Vertex& edge : shape.vertices())
    inside = inside != Crosses(outside, p, edge.at, edge.next());
  return inside;
}

}  // namespace tusk::internal
