// Chooses a velocity within half-planes, by the incremental linear programming that ORCA uses (van
// den Berg, Guy, Lin and Manocha, "Reciprocal n-body collision avoidance", 2011).
#pragma once

#include <span>

#include "core/geometry/vec.h"

namespace tusk::internal::crowd {

// Allows the velocities v with Dot(normal, v) >= least. The normal is a unit vector.
struct Limit {
  Point normal;
  double least = 0;
};

// The velocity nearest `wanted`, no faster than `speed`, that all limits allow. They must all allow
// standing still.
Point BestVelocity(Point wanted, double speed, std::span<const Limit> limits);

}  // namespace tusk::internal::crowd
