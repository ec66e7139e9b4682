#include "core/collision/exposure.h"

#include <algorithm>
#include <vector>

#include "core/geometry/cover.h"

namespace tusk::internal {
namespace {

constexpr int kMostHalvings = 7;
constexpr std::size_t kFewShapes = 4;
constexpr std::size_t kShapesTried = 32;

// Looks for a solid edge that is about the nearest to a point.
struct NearEdge {
  const Collider& collider;
  Point to;
  double enough2;  // Both are squares of distances.
  double least2;
  const Vertex* edge = nullptr;

  void LookIn(const Leaf& leaf) {
    for (std::size_t i = 0; i < leaf.edges.size() && least2 > enough2; ++i) {
      const double distance2 = Distance2ToSegment(to, leaf.edges[i]->at, leaf.edges[i]->next());
      if (distance2 < least2 && (i < leaf.always_solid_edges || collider.IsSolid(*leaf.edges[i]))) {
        edge = leaf.edges[i];
        least2 = distance2;
      }
    }
  }

  void LookUnder(const Node& node, const Leaf& done) {
    constexpr double kWorthwhile = 0.8;
    if (least2 <= enough2 || &node == &done ||
        Distance2(to, NearestInBox(to, node.quad.box())) > kWorthwhile * least2) {
      return;
    }
    if (node.is_leaf) {
      LookIn(node.leaf());
      return;
    }
    for (unsigned flip = 0; flip < 4; ++flip)
      LookUnder(*node.branch().children[node.quad.QuarterOf(to) ^ flip], done);
  }
};

Segment Shifted(const Segment& segment, Point by) { return {segment.a + by, segment.b + by}; }
Arc Shifted(const Arc& arc, Point by) { return {arc.center + by, arc.radius, arc.first, arc.last}; }

// Whether one of the shapes that cover a leaf holds all of the curve.
template <class Curve>
bool IsInsideAny(const Leaf& leaf, const Curve& curve) {
  const std::span shapes =
      std::span(leaf.covering).first(std::min(leaf.covering.size(), kShapesTried));
  return std::ranges::any_of(shapes, [&](const CollisionShape* shape) {
    if (!shape->always_solid() || shape->role() == Role::kFloor) return false;
    const std::optional<Cover> cover = Cover::Of(*shape, MiddleOf(curve));
    return cover && cover->Holds(curve);
  });
}

template <class Curve>
void AddExposed(Collider& collider, const Curve& curve, int halvings, std::vector<Curve>& pieces) {
  const BodyShape& body = collider.body();
  const Point middle = MiddleOf(curve);
  const Leaf& leaf = collider.LeafAt(middle + body.center());
  // If the middle of a curve this short is inside a solid, the body meets that solid all along it.
  const bool is_short = 2 * LongerSide(curve.box()) < body.inner_radius();
  if (leaf.covering.size() > kFewShapes ? IsInsideAny(leaf, Shifted(curve, body.center()))
                                        : is_short && collider.IsBuried(middle)) {
    return;
  }
  const Vertex* blocker = DeepBlocker(collider, middle);
  if (blocker != nullptr && IsBuriedIn(body, curve, *blocker)) return;
  const bool fits = blocker == nullptr && !collider.IsBuried(middle);
  if (fits || halvings == kMostHalvings) {
    pieces.push_back(curve);
  } else if (blocker != nullptr || !is_short) {
    for (const Curve& half : HalvesOf(curve)) AddExposed(collider, half, halvings + 1, pieces);
  }
}

template <class Curve>
void AddExposedIn(Collider& collider, const Curve& curve, const Box& within, const Box& around,
                  std::vector<Curve>& pieces) {
  if (!Overlap(curve.box(), within)) return;
  if (Contains(around, curve.box())) return AddExposed(collider, curve, 0, pieces);
  for (const Curve& half : HalvesOf(curve)) AddExposedIn(collider, half, within, around, pieces);
}

}  // namespace

const Vertex* DeepBlocker(Collider& collider, Point at) {
  const BodyShape& body = collider.body();
  const Point center = at + body.center();
  const Leaf& leaf = collider.LeafAt(center);
  if (leaf.quad.half >= body.inner_radius()) return collider.Blocker(at, at);
  NearEdge near{collider, center, Square(body.inner_radius() / 6), Square(body.outer_radius())};
  near.LookIn(leaf);
  near.LookUnder(collider.snapshot().root(), leaf);
  return near.edge != nullptr && body.Hits(at, at, *near.edge) ? near.edge
                                                               : collider.Blocker(at, at);
}

Outline Exposed(Collider& collider, const Outline& outline, const Box& within, const Box& around) {
  Outline exposed;
  for (const Segment& segment : outline.segments)
    AddExposedIn(collider, segment, within, around, exposed.segments);
  for (const Arc& arc : outline.arcs) AddExposedIn(collider, arc, within, around, exposed.arcs);
  return exposed;
}

}  // namespace tusk::internal
