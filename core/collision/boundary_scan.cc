#include "core/collision/boundary_scan.h"

#include <algorithm>
#include <utility>

#include "core/collision/exposure.h"

namespace tusk::internal {
namespace {

// Whether something reaches so deep into the body that no move of `reach` can clear it.
bool IsDeeplyBlocked(const Collider& collider, Point at, double reach) {
  const double depth = collider.body().inner_radius() - reach;
  const Snapshot& snapshot = collider.snapshot();
  if (depth <= snapshot.epsilon()) return false;
  const BodyShape core(Disc{depth}, snapshot.epsilon());
  const Point center = at + collider.body().center();
  return !Collider(snapshot, core, collider.rules(), collider.vector_sweeps())
              .IsClear(center, center);
}

// No more than the distance.
double GapTo(const Focus& focus, const Box& box) {
  const double gap = Distance(focus.line.box(), box);
  if (focus.line.a == focus.line.b) return gap;
  return std::max(gap, focus.Gap(Center(box)) - Distance(box.min, box.max) / 2);
}

double GapTo(const Focus& focus, const Vertex& edge) {
  const auto& [a, b] = focus.line;
  const double gap2 = Distance2ToSegment(a, edge.at, edge.next());
  if (a == b) return std::sqrt(gap2);
  if (Crosses(a, b, edge.at, edge.next())) return 0;
  return std::min({std::sqrt(std::min(gap2, Distance2ToSegment(b, edge.at, edge.next()))),
                   focus.Gap(edge.at), focus.Gap(edge.next())});
}

Point FootOn(const Arc& arc, const Focus& focus) {
  return Nearest(arc, Nearest(focus.line, arc.center));
}

Point FootOn(const Segment& segment, const Focus& focus) {
  const Point first = Nearest(segment, focus.line.a);
  if (focus.line.a == focus.line.b) return first;
  const Point last = Nearest(segment, focus.line.b);
  return focus.Gap(first) <= focus.Gap(last) ? first : last;
}

// A whole stretch of a curve may be equally near.
template <class Curve>
Point BestFootOn(const Curve& curve, const Focus& focus) {
  const Point foot = FootOn(curve, focus);
  const Point other =
      Nearest(curve, focus.line.a == focus.line.b ? focus.start : Nearest(focus.line, focus.start));
  return focus.Gap(other) <= focus.Gap(foot) * (1 + 1e-12) ? other : foot;
}

}  // namespace

BoundaryScan::BoundaryScan(Collider& collider, const Tiling& tiling, const Focus& focus,
                           ScanFilter filter)
    : collider_(collider), tiling_(tiling), focus_(focus), filter_(std::move(filter)) {
  pending_.reserve(128);
  Push(GapTo(focus, tiling.root().quad.box()), {.node = &tiling.root()});
}

void BoundaryScan::Push(double distance, const Pending& pending) {
  if (distance > focus_.reach) return;
  if (spare_.empty()) {
    spare_.push_back(static_cast<std::uint32_t>(pending_.size()));
    pending_.emplace_back();
  }
  open_.Push({distance, spare_.back()});
  pending_[spare_.back()] = pending;
  spare_.pop_back();
}

const Node* BoundaryScan::NextTile() {
  const Pending& next = pending_[open_.Top().item()];
  return next.tile == kNoTile && tiling_.IsTile(*next.node) ? next.node : nullptr;
}

std::optional<Point> BoundaryScan::Step(Budget& budget) {
  const Pending next = pending_[open_.Top().item()];
  spare_.push_back(open_.Top().item());
  open_.Pop();
  if (next.tile == kNoTile) {
    Open(*next.node);
    return std::nullopt;
  }
  if ((next.regions & tiles_[next.tile].wanted) == 0) return std::nullopt;
  const bool is_crowded = tiles_[next.tile].is_crowded();
  if (is_crowded) budget.NoteSlowWork();
  if (next.node != nullptr) {
    ListEdges(*next.node, next.tile);
  } else if (next.edge != nullptr && is_crowded && !next.is_due) {
    PushStretches(next);
  } else if (next.edge != nullptr || next.exposed != nullptr) {
    Take(next);
  } else if (Fits(next.place)) {
    return next.place;
  }
  return std::nullopt;
}

// Places come in order of distance, so one edge often blocks many in a row.
bool BoundaryScan::Fits(Point place) {
  if (blocker_ == nullptr || !collider_.body().Hits(place, place, *blocker_))
    blocker_ = DeepBlocker(collider_, place);
  return blocker_ == nullptr && !collider_.IsBuried(place);
}

void BoundaryScan::Reconsider() {
  for (OpenTile& tile : tiles_) tile.wanted = tile.wanted != 0 ? Wanted(*tile.node) : 0;
}

void BoundaryScan::Open(const Node& node) {
  const std::uint64_t wanted = Wanted(node);
  if (wanted == 0) return;
  if (!tiling_.IsTile(node)) {
    for (const NodePtr& child : node.branch().children)
      Push(GapTo(focus_, child->quad.box()), {.node = child.get()});
    return;
  }
  const std::size_t tile = tiles_.size();
  tiles_.push_back({&node, wanted, {}, {}});
  if (const TileEdges* edges = filter_.edges ? filter_.edges(node) : nullptr) {
    tiles_[tile].is_sifted = true;
    for (const Outline& exposed : edges->exposed)
      Push(DistanceTo(exposed, tile), {.exposed = &exposed, .regions = wanted, .tile = tile});
    for (const LabelledEdge& edge : edges->list) {
      if ((edge.regions & wanted) != 0) PushEdge(edge, tile);
    }
  } else {
    ListEdges(TreeCursor(tiling_.root()).Enclosing(NearBox(tiles_[tile])), tile);
  }
}

// Holds all that the body can touch from a place that the tile may give.
Box BoundaryScan::NearBox(const OpenTile& tile) const {
  return Grown(Intersection(tile.node->quad.box(), Grown(focus_.line.box(), focus_.reach)),
               collider_.body().reach());
}

void BoundaryScan::PushEdge(const LabelledEdge& labelled, std::size_t tile) {
  const Vertex& edge = *labelled.edge;
  const double distance = GapTo(focus_, edge) - edge.shape->radius() - collider_.body().reach();
  Push(std::max(GapTo(focus_, tiles_[tile].node->quad.box()), distance),
       {.edge = &edge, .regions = labelled.regions, .stretches = labelled.stretches, .tile = tile});
}

// A large body's tile may hold any number of leaves, so these too are opened nearest first.
void BoundaryScan::ListEdges(const Node& node, std::size_t tile) {
  OpenTile& open = tiles_[tile];
  const Box near = NearBox(open);
  if (node.is_leaf) {
    const Box own = node.quad.box();
    const Box wanted = Intersection(near, Grown(own, collider_.snapshot().epsilon()));
    const Box inside = Grown(own, -2 * collider_.snapshot().epsilon());
    for (const Vertex* edge : node.leaf().edges) {
      if (!EdgeTouches(*edge, wanted) || !collider_.IsSolid(*edge)) continue;
      if (Contains(inside, Grown(BoxOf(edge->at, edge->next()), edge->shape->radius())) ||
          open.listed.insert(edge).second) {
        PushEdge({edge, open.wanted}, tile);
      }
    }
    return;
  }
  for (const NodePtr& child : node.branch().children) {
    if (!Overlap(child->quad.box(), near) || collider_.IsOutOfReach(*child)) continue;
    Push(std::max(0.0, GapTo(focus_, child->quad.box()) - collider_.body().reach()),
         {.node = child.get(), .regions = open.wanted, .tile = tile});
  }
}

// Queues the sides of an edge apart: the far one is a body's width beyond the near one, and the
// scan often ends before it gets there.
void BoundaryScan::PushStretches(const Pending& pending) {
  for (const Stretch stretch : {kCorner, kLeftSide, kRightSide}) {
    if ((pending.stretches & stretch) == 0) continue;
    outline_.Clear();
    outline_.Add(*pending.edge, collider_.body(), stretch);
    const double distance = DistanceTo(outline_, pending.tile);
    Pending one = pending;
    one.stretches = stretch;
    one.is_due = true;
    if (distance < kInfinity) Push(distance, one);
  }
}

// Infinite if no part of it is in the tile.
double BoundaryScan::DistanceTo(const Outline& outline, std::size_t tile) const {
  const Box box = Grown(tiles_[tile].node->quad.box(), collider_.body().slack());
  double distance = kInfinity;
  const auto consider = [&](const auto& curve) {
    if (Overlap(curve.box(), box)) distance = std::min(distance, focus_.Gap(FootOn(curve, focus_)));
  };
  std::ranges::for_each(outline.segments, consider);
  std::ranges::for_each(outline.arcs, consider);
  return distance;
}

void BoundaryScan::Take(const Pending& pending) {
  OpenTile& tile = tiles_[pending.tile];
  const auto push_places = [&](std::uint64_t regions) {
    for (const Point place : places_) {
      if (Contains(tile.node->quad.box(), place)) {
        constexpr double kTieBreak = 1e-9;
        Push(focus_.Gap(place) + kTieBreak * Distance(place, focus_.start),
             {.regions = regions, .tile = pending.tile, .place = place});
      }
    }
    places_.clear();
  };
  const double slack = collider_.body().slack();
  Taken taken{kEmptyBox, pending.regions,
              pending.exposed != nullptr ? *pending.exposed : Outline()};
  if (pending.edge != nullptr)
    taken.outline.Add(*pending.edge, collider_.body(), pending.stretches);
  if (tile.is_crowded()) {
    taken.outline = Exposed(collider_, taken.outline, Grown(tile.node->quad.box(), slack));
    if (taken.outline.empty()) return;
  }
  taken.box = Grown(taken.outline.box(), slack);
  for (const Segment& segment : taken.outline.segments)
    places_.push_back(BestFootOn(segment, focus_));
  for (const Arc& arc : taken.outline.arcs) places_.push_back(BestFootOn(arc, focus_));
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
  reach += TouchingReach(snapshot);
  if (IsDeeplyBlocked(collider, at, reach)) return std::nullopt;
  BoundaryScan scan(collider, Tiling(snapshot, collider.body()), {{at, at}, reach, at});
  for (Budget unlimited; !scan.done();) {
    const std::optional<Point> place = scan.Step(unlimited);
    if (place && (!accept || accept(*place))) return place;
  }
  return std::nullopt;
}

}  // namespace tusk::internal
