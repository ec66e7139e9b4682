// Optimal reciprocal collision avoidance, after van den Berg, Guy, Lin and Manocha, "Reciprocal
// n-body collision avoidance" (2011): each neighbour rules out a half-plane of velocities.
#pragma once

#include <cstddef>
#include <span>

#include "core/geometry/vec.h"

namespace tusk::internal::crowd {

// Allows the velocities v with Dot(normal, v) >= least. The normal is a unit vector.
struct Limit {
  Point normal;
  double least = 0;
};

// Two discs, as one of them sees it.
struct Encounter {
  Point offset;      // To the other's centre. Not zero.
  Point closing;     // Own velocity less the other's.
  double reach = 0;  // The sum of the radii.
};

// Keeps them apart for `horizon` seconds, if this one, now at `velocity`, takes `share` of the
// effort and the other takes the rest.
Limit OrcaLimit(const Encounter& encounter, Point velocity, double share, double horizon);

// The velocity nearest `wanted`, no faster than `speed`, that all limits allow. The first `firm`
// must allow standing still. If need be the rest are all eased by the same, nearly least, amount.
Point BestVelocity(Point wanted, double speed, std::span<const Limit> limits, std::size_t firm);

}  // namespace tusk::internal::crowd
