// Links as one body, under one set of rules, meets them.
#pragma once

#include <optional>

#include "core/collision/collider.h"

namespace tusk::internal {

// Infinite if the rules forbid it.
double LinkCost(const CollisionShape& link, const Rules& rules);

// Where the body stands at an end of a link: the end itself or, if that touches a wall, beside it.
// Nothing if it does not fit there.
std::optional<Point> StandAt(Collider& collider, const Vertex& end);

// The other end of the link, and whether the link may be taken from this end to that.
inline const Vertex& FarEnd(const Vertex& end) {
  const std::span<const Vertex> ends = end.shape->vertices();
  return ends[&end == ends.data() ? 1 : 0];
}
inline bool LeadsAway(const Vertex& end) {
  return !end.shape->one_way() || &end == end.shape->vertices().data();
}

// The cost of the cheapest link from one standing place to another; infinite if there is none.
double CheapestLink(Collider& collider, Point from, Point to);

}  // namespace tusk::internal
