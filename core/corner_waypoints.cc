#include <algorithm>
#include <utility>

#include "core/waypoints.h"

namespace tusk::internal {
namespace {

// Covers the free parts of arcs with waypoints. An arc is cut where another obstacle blocks it, and
// halved while its tip or either leg is blocked.
class ArcCover {
 public:
  ArcCover(const Stepper& stepper, const Tiling& tiling, const Quad& tile,
           std::vector<Waypoint>& waypoints)
      : stepper_(stepper),
        hull_(stepper.collider.hull()),
        tile_(Grown(tile.box(), hull_.slack())),
        overhang_(Grown(tile.box(), tiling.Overhang(tile))),
        coarsest_(std::max(hull_.reach() * 0.6, tile.half / 32)),
        waypoints_(waypoints) {}

  void Add(const Arc& arc) {
    if (!Touches(arc)) return;
    if (arc.radius > 0) {
      Cover(arc, BlockerAt(arc, arc.first), BlockerAt(arc, arc.last));
    } else if (stepper_.collider.Fits(arc.center)) {
      Emit(arc);
    }
  }

 private:
  static Box BoxOfArc(const Arc& arc) {
    return Union(BoxOf(arc.At(arc.first), arc.At(arc.last)), arc.Tip());
  }
  bool Touches(const Arc& arc) const { return Overlap(BoxOfArc(arc), tile_); }
  bool IsNegligible(const Arc& arc) const {
    return arc.Standout() < hull_.slack() / 8 || Cross(arc.first, arc.last) < 1e-7;
  }

  const Vertex* BlockerAt(const Arc& arc, Point normal) const {
    return stepper_.collider.Blocker(arc.At(normal), arc.At(normal));
  }

  void Halve(const Arc& arc, const Vertex* at_first, const Vertex* at_last) {
    const Point middle = arc.Middle();
    const Vertex* at_middle = BlockerAt(arc, middle);
    Cover(arc.To(middle), at_first, at_middle);
    Cover(arc.From(middle), at_middle, at_last);
  }

  // Takes what blocks each end of the arc.
  void Cover(const Arc& arc, const Vertex* at_first, const Vertex* at_last) {
    if (!Touches(arc)) return;
    if (!Contains(overhang_, BoxOfArc(arc))) {
      Halve(arc, at_first, at_last);
    } else if (at_first == nullptr && at_last == nullptr) {
      CoverFree(arc);
    } else if (at_first != nullptr && at_last != nullptr) {
      // A path that is 2% wider than the body need not touch what stands out less than this.
      const bool slight = arc.Standout() < hull_.reach() / 200 || IsNegligible(arc);
      if (!slight && !IsBuriedIn(arc, *at_first) && !IsBuriedIn(arc, *at_last)) {
        Halve(arc, at_first, at_last);
      }
    } else {
      Cut(arc, at_first, at_last);
    }
  }

  void CoverFree(const Arc& arc) {
    const Point tip = arc.Tip();
    if (arc.Standout() <= coarsest_ && stepper_.IsClear(arc.At(arc.first), tip) &&
        stepper_.IsClear(tip, arc.At(arc.last))) {
      if (!stepper_.collider.IsBuried(tip)) Emit(arc);
    } else if (!IsNegligible(arc)) {
      Halve(arc, nullptr, nullptr);
    }
  }

  // Finds where the arc enters an obstacle, so that even a body wedged there sees a waypoint.
  void Cut(const Arc& arc, const Vertex* at_first, const Vertex* at_last) {
    const bool first_is_free = at_first == nullptr;
    const Vertex* blocker = first_is_free ? at_last : at_first;
    Arc doubt = arc;
    while (!IsNegligible(doubt)) {
      const Point middle = doubt.Middle();
      const bool blocked = hull_.Hits(arc.At(middle), arc.At(middle), *blocker);
      doubt = blocked == first_is_free ? doubt.To(middle) : doubt.From(middle);
    }
    const Arc rest = first_is_free ? arc.To(doubt.first) : arc.From(doubt.last);
    if (Cross(rest.first, rest.last) > 0) {
      const Vertex* other = BlockerAt(arc, first_is_free ? rest.last : rest.first);
      Cover(rest, first_is_free ? nullptr : other, first_is_free ? other : nullptr);
    }
    Cover(first_is_free ? arc.From(doubt.last) : arc.To(doubt.first), blocker, blocker);
  }

  // The positions that one edge blocks are convex, so it is enough to try the arc's triangle.
  bool IsBuriedIn(const Arc& arc, const Vertex& edge) const {
    const auto is_hit = [&](Point p) { return hull_.Hits(p, p, edge); };
    return is_hit(arc.Tip()) && is_hit(arc.At(arc.first)) && is_hit(arc.At(arc.last));
  }

  void Emit(const Arc& arc) {
    const auto narrow = [](double value) { return static_cast<float>(value); };
    waypoints_.push_back({arc.Tip(), narrow(arc.first.x), narrow(arc.first.y), narrow(arc.last.x),
                          narrow(arc.last.y), narrow(arc.Leg())});
  }

  const Stepper& stepper_;
  const Hull& hull_;
  Box tile_;
  Box overhang_;
  double coarsest_;  // The most that a tip may stand out, for the sake of the path's length.
  std::vector<Waypoint>& waypoints_;
};

// A corner is hollow when its wider angle lies inside a solid, its own or another.
bool IsHollow(Collider& collider, const Vertex& vertex, const Box& known) {
  if (!Contains(known, vertex.at) || (vertex.to_previous == 0 && vertex.to_next == 0)) return false;
  const Point beside = vertex.at + OuterDirection(vertex) * (collider.snapshot().epsilon() / 2);
  if (!Contains(collider.snapshot().root().quad.box(), beside)) return false;
  const std::span<const Figure* const> covering = collider.Covering(beside);
  return std::any_of(covering.begin(), covering.end(), [&](const Figure* figure) {
    return figure == vertex.figure ||
           (vertex.figure->radius() == 0 && figure->IsSolid(collider.rules()));
  });
}

}  // namespace

void AddCornerWaypoints(const Stepper& stepper, const Tiling& tiling, const Quad& tile,
                        std::span<const Vertex* const> edges, std::vector<Waypoint>& waypoints) {
  Collider& collider = stepper.collider;
  const Box near = Grown(tile.box(), collider.hull().reach() + collider.hull().slack());
  ArcCover cover(stepper, tiling, tile, waypoints);
  Outline outline;
  for (const Vertex* vertex : edges) {
    if (!Contains(Grown(near, vertex->figure->radius()), vertex->at) || !collider.IsSolid(*vertex))
      continue;
    // Deep in a pile of obstacles this is much the quicker test.
    if (LeafAt(tiling.root(), vertex->at).buried && vertex->figure->radius() == 0) continue;
    if (IsHollow(collider, *vertex, near)) continue;
    outline.Clear();
    outline.AddCorner(*vertex, collider.hull());
    for (const Arc& arc : outline.arcs) cover.Add(arc);
  }
}

}  // namespace tusk::internal
