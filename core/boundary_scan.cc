#include "core/boundary_scan.h"

#include <utility>

namespace tusk::internal {

BoundaryScan::BoundaryScan(Collider& collider, const Tiling& tiling, Point target, double reach,
                           ScanFilter filter)
    : collider_(collider),
      tiling_(tiling),
      target_(target),
      reach_(reach),
      filter_(std::move(filter)) {
  pending_.reserve(128);
  Push(DistanceToBox(target, tiling.root().quad.box()), {.node = &tiling.root()});
}

void BoundaryScan::Push(double distance, const Pending& pending) {
  if (distance > reach_) return;
  open_.Push({distance, static_cast<std::uint32_t>(pending_.size())});
  pending_.push_back(pending);
}

std::optional<Point> BoundaryScan::Step() {
  const Pending next = pending_[open_.Top().item()];
  open_.Pop();
  if (next.node != nullptr) {
    Open(*next.node);
  } else if ((next.regions & tiles_[next.tile].wanted) != 0) {
    if (next.edge != nullptr) {
      Take(next);
    } else if (collider_.Fits(next.place)) {
      return next.place;
    }
  }
  return std::nullopt;
}

void BoundaryScan::Reconsider() {
  for (OpenTile& tile : tiles_) tile.wanted = tile.wanted != 0 ? Wanted(*tile.node) : 0;
}

void BoundaryScan::Open(const Node& node) {
  const std::uint64_t wanted = Wanted(node);
  if (wanted == 0) return;
  if (!tiling_.IsTile(node)) {
    for (const NodePtr& child : node.branch().children)
      Push(DistanceToBox(target_, child->quad.box()), {.node = child.get()});
    return;
  }
  const double body = collider_.hull().reach();
  const double nearest = DistanceToBox(target_, node.quad.box());
  const auto push = [&](const LabelledEdge& labelled) {
    const Vertex& edge = *labelled.edge;
    const double distance = std::sqrt(Distance2ToSegment(target_, edge.at, edge.next()));
    Push(std::max(nearest, distance - edge.figure->radius() - body),
         {.edge = &edge,
          .regions = labelled.regions,
          .stretches = labelled.stretches,
          .tile = tiles_.size()});
  };
  if (const std::vector<LabelledEdge>* labelled = filter_.edges ? filter_.edges(node) : nullptr) {
    for (const LabelledEdge& edge : *labelled) {
      if ((edge.regions & wanted) != 0) push(edge);
    }
  } else {
    collider_.EdgesIn(Grown(Intersection(node.quad.box(), Around(target_, reach_)), body), edges_);
    for (const Vertex* edge : edges_) {
      if (collider_.IsSolid(*edge)) push({edge, wanted});
    }
  }
  tiles_.push_back({&node, wanted, {}});
}

void BoundaryScan::Take(const Pending& pending) {
  const Vertex& edge = *pending.edge;
  OpenTile& tile = tiles_[pending.tile];
  const auto push_places = [&](std::uint64_t regions) {
    for (const Point place : places_) {
      if (Contains(tile.node->quad.box(), place)) {
        Push(Distance(place, target_), {.regions = regions, .tile = pending.tile, .place = place});
      }
    }
    places_.clear();
  };
  const double reach = edge.figure->radius() + collider_.hull().reach();
  Taken taken{Grown(BoxOf(edge.at, edge.next()), reach), pending.regions, {}};
  taken.outline.Add(edge, collider_.hull(), pending.stretches);
  for (const Segment& segment : taken.outline.segments)
    places_.push_back(Nearest(segment, target_));
  for (const Arc& arc : taken.outline.arcs) places_.push_back(Nearest(arc, target_));
  push_places(taken.regions);
  for (const Taken& other : tile.taken) {
    if (!Overlap(taken.box, other.box) || (taken.regions & other.regions & tile.wanted) == 0)
      continue;
    Intersect(taken.outline, other.outline, places_);
    push_places(taken.regions & other.regions);
  }
  tile.taken.push_back(std::move(taken));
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
