// The places where a cheapest path can bend: beside convex corners, and on the edges of areas.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/collision/stepper.h"
#include "core/collision/tiling.h"

namespace tusk::internal {

// The directions in which a path may pass a waypoint.
struct Tangents {
  // The arc's normals. Zero where a path may bend in any direction.
  float first_x = 0, first_y = 0, last_x = 0, last_y = 0;
  float leg = 0;  // From the tip to either end of the arc.

  // How far the line through it along a step is from keeping the corner to one side.
  float OffTangent(float step_x, float step_y) const {
    const float first = step_x * first_x + step_y * first_y;
    const float last = step_x * last_x + step_y * last_y;
    return std::max(std::min(first, last), -std::max(first, last));
  }
};

// The tip of an arc round a corner, where the tangents at the arc's two ends meet.
struct Waypoint {
  Point at;
  Tangents tangents{};
};

// Whether a cheapest path could take this step. Steps that are not tangent are needed only between
// an arc and its tip, so only short ones pass. Free of branches, since it is a coin toss.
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

// Appends the waypoints that paths inside a tile need along an edge, if it is a priced one.
void AddAreaWaypoints(const Stepper& stepper, const Tiling& tiling, const Quad& tile,
                      const Vertex& edge, std::vector<Waypoint>& waypoints);

// How far from an area's edge a path runs, on the cheaper side.
inline double EdgeOffset(const Snapshot& snapshot) { return 2 * snapshot.epsilon(); }

}  // namespace tusk::internal
