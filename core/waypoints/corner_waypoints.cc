#include "core/waypoints/corner_waypoints.h"

#include <algorithm>
#include <array>

#include "core/collision/exposure.h"

namespace tusk::internal {

CornerWaypoints::CornerWaypoints(const Stepper& stepper, const Tiling& tiling, const Quad& tile,
                                 std::vector<Waypoint>& waypoints)
    : stepper_(stepper),
      body_(stepper.collider.body()),
      tile_(Grown(tile.box(), body_.slack())),
      near_(Grown(tile_, body_.reach())),
      overhang_(Grown(tile.box(), tiling.Overhang(tile))),
      coarsest_(std::max(body_.reach() * 0.6, tile.half / 32)),
      waypoints_(waypoints) {}

void CornerWaypoints::Add(const Vertex& vertex) {
  const double radius = vertex.shape->radius();
  if (!Contains(Grown(near_, radius), vertex.at)) return;
  // Deep in a cluster of obstacles this is much the quicker test.
  if (radius == 0 && stepper_.collider.LeafAt(vertex.at).buried) return;
  if (IsHollow(vertex)) return;
  wanted_ = tile_;
  least_leg_ = 0;
  for (const Arc& turn : TurnsAt(vertex, body_.radius() + radius)) CoverTurn(turn);
}

// A body between the true outline and the coarse one has no tangent to any waypoint. It is allowed
// a step to those at both ends of its chord, even if one is outside the tile.
void CornerWaypoints::Add(const CoarseCorner& corner) {
  const Vertex& vertex = *corner.vertex;
  const std::array<Vertex, 3> bend{
      {{corner.previous},
       {vertex.at, vertex.shape, vertex.to_previous != 0 ? -1 : 0, vertex.to_next != 0 ? 1 : 0},
       {corner.next}}};
  least_leg_ = body_.inner_radius();
  wanted_ = Grown(tile_, least_leg_);
  for (const Arc& turn : TurnsAt(bend[1], body_.radius() + vertex.shape->radius() + corner.extra))
    CoverTurn(turn);
}

bool CornerWaypoints::IsTangled(std::size_t waypoint) const {
  const Arc& arc = covered_[waypoint].arc;
  if (covered_[waypoint].standout < body_.reach() / 200) return false;
  const Point tip = waypoints_[waypoint].at;
  const double leg2 = Square(covered_[waypoint].leg);
  for (std::size_t other = 0; other < covered_.size(); ++other) {
    const Point at = waypoints_[other].at;
    if (Distance2(at, tip) < leg2 && Dot(at - tip, arc.first) < -body_.slack() &&
        Dot(at - tip, arc.last) < -body_.slack() &&
        Dot(covered_[other].arc.Middle(), arc.Middle()) < 0) {
      return true;
    }
  }
  return false;
}

void CornerWaypoints::Untangle() {
  wanted_ = tile_;
  least_leg_ = 0;
  for (std::size_t i = 0; i < covered_.size();) {
    if (!IsTangled(i)) {
      ++i;
      continue;
    }
    const Covered tangled = covered_[i];
    covered_.erase(covered_.begin() + static_cast<std::ptrdiff_t>(i));
    waypoints_.erase(waypoints_.begin() + static_cast<std::ptrdiff_t>(i));
    if (tangled.is_turn) {
      std::ranges::for_each(HalvesOf(tangled.arc), [this](const Arc& half) { CoverTurn(half); });
    } else {
      Halve(tangled.arc, nullptr, nullptr);
    }
  }
}

// A convex body has a waypoint for each of its corners that passes the vertex. If those are many,
// it is nearly round there, and one tip stands for them all as it does for a disc.
void CornerWaypoints::CoverTurn(const Arc& turn) {
  constexpr std::size_t kFewSides = 3;
  if (!body_.is_disc() && body_.SidesBetween(turn.first, turn.last) > kFewSides) {
    const auto touch = [&](Point normal) { return turn.At(normal) + body_.Support(normal); };
    const Point p = touch(turn.first);
    const Point q = touch(turn.last);
    const Point tip = p + Left(turn.first) * (Dot(q - p, turn.last) / Cross(turn.first, turn.last));
    const Box box = Union(BoxOf(p, q), tip);
    if (!Overlap(box, wanted_)) return;
    const double standout = Dot(tip - touch(turn.Middle()), turn.Middle());
    if (Contains(overhang_, box)) {
      const Vertex* blocker = DeepBlocker(stepper_.collider, p);
      if (blocker != nullptr && body_.Hits(q, q, *blocker) && body_.Hits(tip, tip, *blocker))
        return;
      if (standout <= coarsest_ && stepper_.IsClear(p, tip) && stepper_.IsClear(tip, q)) {
        const double leg = std::max(Distance(p, tip), Distance(q, tip));
        if (!stepper_.collider.IsBuried(tip)) Emit({turn, leg, standout, true}, tip);
        return;
      }
    }
    for (const Arc& half : HalvesOf(turn)) CoverTurn(half);
    return;
  }
  outline_.Clear();
  outline_.AddTurn(turn, body_);
  for (const Arc& arc : outline_.arcs) {
    if (!Touches(arc) || IsBuriedAgain(arc)) continue;
    if (arc.radius > 0) {
      Cover(arc, BlockerAt(arc, arc.first), BlockerAt(arc, arc.last));
    } else if (stepper_.collider.Fits(arc.center)) {
      Emit(arc);
    }
  }
}

// A corner is hollow when its wider angle lies inside a solid, its own or another.
bool CornerWaypoints::IsHollow(const Vertex& vertex) const {
  Collider& collider = stepper_.collider;
  if (!Contains(near_, vertex.at) || (vertex.to_previous == 0 && vertex.to_next == 0)) return false;
  const Point beside = vertex.at + OuterDirection(vertex) * (collider.snapshot().epsilon() / 2);
  if (!Contains(collider.snapshot().root().quad.box(), beside)) return false;
  const std::span<const CollisionShape* const> covering = collider.Covering(beside);
  return std::any_of(covering.begin(), covering.end(), [&](const CollisionShape* shape) {
    return shape == vertex.shape ||
           (vertex.shape->radius() == 0 && shape->IsSolid(collider.rules()));
  });
}

bool CornerWaypoints::IsBuriedAgain(const Arc& arc) const {
  return std::ranges::any_of(buriers_, [&](const Vertex* edge) {
    return edge != nullptr && IsBuriedIn(body_, arc, *edge);
  });
}

bool CornerWaypoints::IsNegligible(const Arc& arc) const {
  return arc.Standout() < body_.slack() / 8 || Cross(arc.first, arc.last) < 1e-7;
}

const Vertex* CornerWaypoints::BlockerAt(const Arc& arc, Point normal) const {
  return DeepBlocker(stepper_.collider, arc.At(normal));
}

void CornerWaypoints::Halve(const Arc& arc, const Vertex* at_first, const Vertex* at_last) {
  const Point middle = arc.Middle();
  const Vertex* at_middle = BlockerAt(arc, middle);
  Cover(arc.To(middle), at_first, at_middle);
  Cover(arc.From(middle), at_middle, at_last);
}

void CornerWaypoints::Cover(const Arc& arc, const Vertex* at_first, const Vertex* at_last) {
  if (!Touches(arc)) return;
  if (!Contains(overhang_, arc.box())) {
    Halve(arc, at_first, at_last);
  } else if (at_first == nullptr && at_last == nullptr) {
    CoverFree(arc);
  } else if (at_first != nullptr && at_last != nullptr) {
    for (const Vertex* blocker : {at_first, at_last}) {
      if (!IsBuriedIn(body_, arc, *blocker)) continue;
      if (stepper_.collider.LeafAt(arc.Tip()).quad.half < body_.reach()) {
        std::shift_right(buriers_.begin(), buriers_.end(), 1);
        buriers_[0] = blocker;
      }
      return;
    }
    // Both ends are blocked, but the middle may be free. An arc that bulges this little closes no
    // passage 2% wider than the body, so it is not halved again; its tip is kept if the body fits
    // there, for steps along the wall beside it.
    if (arc.Standout() >= body_.reach() / 200 && !IsNegligible(arc)) {
      Halve(arc, at_first, at_last);
    } else if (stepper_.collider.Fits(arc.Tip())) {
      Emit(arc);
    }
  } else {
    Cut(arc, at_first, at_last);
  }
}

void CornerWaypoints::CoverFree(const Arc& arc) {
  const Point tip = arc.Tip();
  if (arc.Standout() <= coarsest_ && stepper_.IsClear(arc.At(arc.first), tip) &&
      stepper_.IsClear(tip, arc.At(arc.last))) {
    if (!stepper_.collider.IsBuried(tip)) Emit(arc);
  } else if (!IsNegligible(arc)) {
    Halve(arc, nullptr, nullptr);
  }
}

// Finds where the arc enters an obstacle, so that even a body wedged there sees a waypoint.
void CornerWaypoints::Cut(const Arc& arc, const Vertex* at_first, const Vertex* at_last) {
  const bool first_is_free = at_first == nullptr;
  const Vertex* blocker = first_is_free ? at_last : at_first;
  Arc doubt = arc;
  while (!IsNegligible(doubt)) {
    const Point middle = doubt.Middle();
    const bool blocked = body_.Hits(arc.At(middle), arc.At(middle), *blocker);
    doubt = blocked == first_is_free ? doubt.To(middle) : doubt.From(middle);
  }
  const Arc rest = first_is_free ? arc.To(doubt.first) : arc.From(doubt.last);
  if (Cross(rest.first, rest.last) > 0) {
    const Vertex* other = BlockerAt(arc, first_is_free ? rest.last : rest.first);
    Cover(rest, first_is_free ? nullptr : other, first_is_free ? other : nullptr);
  }
  Cover(first_is_free ? arc.From(doubt.last) : arc.To(doubt.first), blocker, blocker);
}

void CornerWaypoints::Emit(const Covered& covered, Point tip) {
  const Arc& arc = covered_.emplace_back(covered).arc;
  waypoints_.push_back({tip, TangentsOf(arc, std::max(covered.leg, least_leg_))});
}

}  // namespace tusk::internal
