// Whether a straight step can be taken, and at what cost.
#pragma once

#include <algorithm>
#include <span>

#include "core/collider.h"
#include "core/outline.h"
#include "core/terrain.h"

namespace tusk::internal {

struct Stepper {
  Collider& collider;
  Terrain& terrain;
  // Lines that no step may cross: the pinches too narrow for a body larger than the collider's.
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
