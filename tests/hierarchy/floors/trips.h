// What the tests of floors build their scenes and requests from.
#pragma once

#include "core/geometry/vec.h"
#include "tusk/path.h"

namespace tusk::test {

inline Polygon Rectangle(const Box& box) {
  return {{box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}};
}
inline Point3 EndOf(const PathUpdate& path) {
  return internal::AtHeight(path.points.back(), path.heights.back());
}

inline PathRequest TripOnFloors(const Point3& from, const Point3& to, double radius = 0.4) {
  return {.from = {from.x, from.y},
          .to = {to.x, to.y},
          .body = Disc{radius},
          .from_height = from.z,
          .to_height = to.z};
}

}  // namespace tusk::test
