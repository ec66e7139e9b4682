// Distances between stars.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>

#include "core/geometry/vec.h"
#include "tusk/stars.h"

namespace tusk::internal {

// A star's place in the catalog's spatial order, from 0.
using StarNo = std::uint32_t;
inline constexpr StarNo kNoStar = std::numeric_limits<StarNo>::max();
inline StarIndex IndexOf(StarNo star) { return {star + 1}; }
inline StarNo NumberOf(StarIndex index) { return index.value - 1; }

inline double Along(const Position& p, int axis) {
  if (axis == 0) return p.x;
  return axis == 1 ? p.y : p.z;
}

inline double SquaredDistance(const Position& a, const Position& b) {
  const double dx = a.x - b.x;
  const double dy = a.y - b.y;
  const double dz = a.z - b.z;
  return dx * dx + dy * dy + dz * dz;
}

inline double Distance(const Position& a, const Position& b) {
  return std::sqrt(SquaredDistance(a, b));
}

// What a hop's squared length may be. The slack is for rounding: 0.4 - 0.3 is a little over 0.1.
inline double SquaredReach(double range) { return range * range * (1 + 2e-12); }

// Where a full jump towards `to` would end.
inline Position Ahead(const Position& from, const Position& to, double range) {
  const double distance = Distance(from, to);
  if (distance <= range) return to;
  const double t = range / distance;
  return {from.x + t * (to.x - from.x), from.y + t * (to.y - from.y), from.z + t * (to.z - from.z)};
}

}  // namespace tusk::internal
