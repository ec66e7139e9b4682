// Links as one body, under one set of rules, meets them.
#pragma once

#include <optional>
#include <tuple>

#include "core/collision/terrain.h"

namespace tusk::internal {

// Infinite if the rules forbid it.
double LinkCharge(const CollisionShape& link, const Rules& rules);
// The same for a search, which counts no more than kMostToll.
inline double LinkCost(const CollisionShape& link, const Rules& rules) {
  const double charge = LinkCharge(link, rules);
  return charge == kInfinity ? charge : std::min(charge, kMostToll);
}

// Where the body stands at an end of a link: the end itself or, if that touches a wall, beside it.
// Nothing if it does not fit there.
std::optional<Point> StandAt(Collider& collider, const Vertex& end);

// By place, so that the ends that share one are together.
inline bool LinkEndOrder(const Vertex* a, const Vertex* b) {
  return std::tuple(a->at.x, a->at.y, a->shape->hash(), a) <
         std::tuple(b->at.x, b->at.y, b->shape->hash(), b);
}

// The other end of the link, and whether the link may be taken from this end to that.
inline const Vertex& FarEnd(const Vertex& end) {
  const std::span<const Vertex> ends = end.shape->vertices();
  return ends[&end == ends.data() ? 1 : 0];
}
inline bool LeadsAway(const Vertex& end) {
  return !end.shape->one_way() || &end == end.shape->vertices().data();
}

// Calls visit(from, to, cost) for each way through a link that may beat walking.
template <class Visit>
void ForEachCheapLink(const Snapshot& snapshot, const Rules& rules, const Visit& visit) {
  for (const ShapePtr& link : snapshot.links()) {
    const double cost = LinkCost(*link, rules);
    const Point a = link->vertices()[0].at;
    const Point b = link->vertices()[1].at;
    if (cost >= Distance(a, b) && rules.priced_mask() == 0) continue;
    visit(a, b, cost);
    if (!link->one_way()) visit(b, a, cost);
  }
}

// The charge for the cheapest link from one standing place to another; infinite if there is none.
double CheapestLink(Collider& collider, Point from, Point to);

}  // namespace tusk::internal
