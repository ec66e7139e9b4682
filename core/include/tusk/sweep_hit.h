// What stops a body that moves in a straight line.
#pragma once

#include "tusk/geometry.h"
#include "tusk/world.h"

namespace tusk {

struct SweepHit {
  double share = 0;  // Of the way, from 0 to 1, that the body can go.
  Point at{};        // Its position there, just short of touching.
  // A unit vector from the obstacle toward the body. Zero if the body does not fit at the start,
  // or if either end is not finite.
  Point normal{};
  ObstacleId obstacle{};  // Null for the world's bounds and the edge of its floor.
};

}  // namespace tusk
