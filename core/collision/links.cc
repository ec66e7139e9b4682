#include "core/collision/links.h"

#include "core/collision/boundary_scan.h"

namespace tusk::internal {

double LinkCharge(const CollisionShape& link, const Rules& rules) {
  const Effect effect = rules.EffectOf(link.tags());
  return effect.forbidden ? kInfinity : link.link_cost() * effect.factor + effect.toll;
}

std::optional<Point> StandAt(Collider& collider, const Vertex& end) {
  return NearestFit(collider, end.at, 0);
}

double CheapestLink(Collider& collider, Point from, Point to) {
  const double near = TouchingReach(collider.snapshot());
  double cheapest = kInfinity;
  collider.ForEachEdgeNear(from, from, near, [&](const Vertex& end) {
    if (end.shape->role() == Role::kLink && LeadsAway(end) && Distance(end.at, from) <= near &&
        Distance(FarEnd(end).at, to) <= near) {
      cheapest = std::min(cheapest, LinkCharge(*end.shape, collider.rules()));
    }
  });
  return cheapest;
}

}  // namespace tusk::internal
