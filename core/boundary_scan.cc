#include "core/boundary_scan.h"

#include <utility>

namespace tusk::internal {

BoundaryScan::BoundaryScan(Collider& collider, const Tiling& tiling, Point target, double reach,
                           TileFilter wanted)
    : collider_(collider),
      tiling_(tiling),
      target_(target),
      reach_(reach),
      wanted_(std::move(wanted)) {
  Push({.distance = DistanceToBox(target, tiling.root().quad.box()), .node = &tiling.root()});
}

void BoundaryScan::Push(Pending pending) {
  if (pending.distance > reach_) return;
  pending.order = pushed_++;
  pending_.push(pending);
}

std::optional<Point> BoundaryScan::Step() {
  const Pending next = pending_.top();
  pending_.pop();
  if (next.node != nullptr) {
    Open(*next.node);
  } else if (IsWanted(*tiles_[next.tile].node)) {
    if (next.edge != nullptr) {
      Take(*next.edge, next.tile);
    } else if (collider_.Fits(next.place)) {
      return next.place;
    }
  }
  return std::nullopt;
}

void BoundaryScan::Open(const Node& node) {
  if (!IsWanted(node)) return;
  if (!tiling_.IsTile(node)) {
    for (const NodePtr& child : node.branch().children) {
      Push({.distance = DistanceToBox(target_, child->quad.box()), .node = child.get()});
    }
    return;
  }
  const double body = collider_.hull().reach();
  const double nearest = DistanceToBox(target_, node.quad.box());
  collider_.EdgesIn(Grown(Intersection(node.quad.box(), Around(target_, reach_)), body), edges_);
  for (const Vertex* edge : edges_) {
    if (!collider_.IsSolid(*edge)) continue;
    const double distance = std::sqrt(Distance2ToSegment(target_, edge->at, edge->next()));
    Push({.distance = std::max(nearest, distance - edge->figure->radius() - body),
          .edge = edge,
          .tile = tiles_.size()});
  }
  tiles_.push_back({&node, {}});
}

void BoundaryScan::Take(const Vertex& edge, std::size_t tile) {
  outline_.Clear();
  outline_.AddCorner(edge, collider_.hull());
  outline_.AddEdge(edge, collider_.hull());
  places_.clear();
  for (const Segment& segment : outline_.segments) places_.push_back(Nearest(segment, target_));
  for (const Arc& arc : outline_.arcs) places_.push_back(Nearest(arc, target_));
  Outline& taken = tiles_[tile].outline;
  Intersect(outline_, taken, places_);
  taken.segments.insert(taken.segments.end(), outline_.segments.begin(), outline_.segments.end());
  taken.arcs.insert(taken.arcs.end(), outline_.arcs.begin(), outline_.arcs.end());
  const Box box = tiles_[tile].node->quad.box();
  for (const Point place : places_) {
    if (Contains(box, place))
      Push({.distance = Distance(place, target_), .tile = tile, .place = place});
  }
}

std::optional<Point> NearestFit(Collider& collider, Point at, double reach,
                                const std::function<bool(Point)>& accept) {
  if (collider.Fits(at)) return at;
  const Snapshot& snapshot = collider.snapshot();
  BoundaryScan scan(collider, Tiling(snapshot, collider.hull()), at,
                    reach + TouchingReach(snapshot));
  while (!scan.done()) {
    const std::optional<Point> place = scan.Step();
    if (place && (!accept || accept(*place))) return place;
  }
  return std::nullopt;
}

}  // namespace tusk::internal
