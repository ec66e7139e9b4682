// The places where a cheapest path can bend: beside convex corners, and on the edges of areas.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/collision/terrain.h"
#include "core/collision/tiling.h"

namespace tusk::internal {

// The directions in which a path may pass a waypoint.
struct Tangents {
  // The arc's normals. Zero where a path may bend in any direction.
  float first_x = 0, first_y = 0, last_x = 0, last_y = 0;
  float leg = 0;  // From the tip to either end of the arc.

  // Positive if a line through the waypoint in this direction would cut into the corner.
  float OffTangent(float step_x, float step_y) const {
    const float first = step_x * first_x + step_y * first_y;
    const float last = step_x * last_x + step_y * last_y;
    return std::max(std::min(first, last), -std::max(first, last));
  }
};

// A vertex of the visibility graph: beside a corner, where the tangents at the two ends of the
// body's arc round it meet.
struct Waypoint {
  Point at;
  Tangents tangents{};
  float least_rest = 0;  // If it is known: no way from here to the goal costs less.
};

inline Tangents TangentsOf(const Arc& arc, double leg) {
  const auto narrow = [](double value) { return static_cast<float>(value); };
  return {narrow(arc.first.x), narrow(arc.first.y), narrow(arc.last.x), narrow(arc.last.y),
          narrow(leg)};
}

// The tangency test of a reduced visibility graph: whether a cheapest path could take this step.
// Short steps always pass, since they may lead from an arc to its tip. It has no branch, as the
// answer is hard to predict.
inline bool MayStep(const Waypoint& from, const Waypoint& to, double slack) {
  const auto x = static_cast<float>(to.at.x - from.at.x);
  const auto y = static_cast<float>(to.at.y - from.at.y);
  const float tolerance = static_cast<float>(4 * slack) + (std::abs(x) + std::abs(y)) * 1e-6F;
  const float near = std::max(from.tangents.leg, to.tangents.leg) + tolerance;
  return std::min(
             std::max(from.tangents.OffTangent(x, y), to.tangents.OffTangent(x, y)) - tolerance,
             x * x + y * y - near * near) <= 0;
}

inline bool MayStep(Point from, const Waypoint& to, double slack) {
  const auto x = static_cast<float>(to.at.x - from.x);
  const auto y = static_cast<float>(to.at.y - from.y);
  const float tolerance = static_cast<float>(4 * slack) + (std::abs(x) + std::abs(y)) * 1e-6F;
  const float near = to.tangents.leg + tolerance;
  return std::min(to.tangents.OffTangent(x, y) - tolerance, x * x + y * y - near * near) <= 0;
}

// Appends the waypoints that paths inside a tile need along those of `edges` that are priced. It
// pauses when time is up.
Task<bool> AddAreaWaypoints(Pacer& pacer, Stepper stepper, Tiling tiling, Quad tile,
                            std::span<const Vertex* const> edges, std::vector<Waypoint>& waypoints);

// Appends a square lattice over the priced cost grids in a tile. Returns its spacing, or zero if
// there is no such grid. The cells' values play no part, so the lattice outlasts them.
double AddLatticeWaypoints(const Stepper& stepper, const Quad& tile,
                           std::vector<Waypoint>& waypoints);

// How far from an area's edge a path runs, on the cheaper side.
inline double EdgeOffset(const Snapshot& snapshot) { return 2 * snapshot.epsilon(); }

}  // namespace tusk::internal
