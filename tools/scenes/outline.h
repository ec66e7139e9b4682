// Every kind of shape in one form, for code that treats them all alike.
#pragma once

#include <vector>

#include "tusk/geometry.h"

namespace tusk::scenes {

// Everything within `radius` of the lines and, if `filled`, inside an odd number of them.
struct Outline {
  std::vector<std::vector<Point>> lines;  // Each has two points or more. Rings end as they begin.
  bool filled = false;
  double radius = 0;
};

Outline OutlineOf(const Shape& shape);
Polygon PolygonOf(const Box& box);
Box BoundsOf(const Shape& shape);

}  // namespace tusk::scenes
