// Whether a straight step can be taken, and at what cost.
#pragma once

#include <algorithm>
#include <span>

#include "core/collision/collider.h"
#include "core/collision/terrain.h"
#include "core/geometry/outline.h"

namespace tusk::internal {

struct Stepper {
  Collider& collider;
  Terrain& terrain;
  // Lines that no step may cross: the bottlenecks too narrow for a body larger than the collider's.
  std::span<const Segment> shut{};

  bool IsShut(Point p, Point q) const {
    return std::any_of(shut.begin(), shut.end(),
                       [&](const Segment& line) { return Crosses(p, q, line.a, line.b); });
  }
  bool IsClear(Point p, Point q) const { return !IsShut(p, q) && collider.IsClear(p, q); }

  // Infinite if it is blocked.
  double Cost(Point p, Point q) const { return IsClear(p, q) ? terrain.Cost(p, q) : kInfinity; }
};

}  // namespace tusk::internal
