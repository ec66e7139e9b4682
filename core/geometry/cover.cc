#include "core/geometry/cover.h"

#include <algorithm>

namespace tusk::internal {
namespace {

// Far under the world's resolution, and well over the rounding of a few sums.
constexpr double kRoundingPerMagnitude = 0x1p-48;

}  // namespace

Cover::Cover(const CollisionShape& shape, Point hub)
    : shape_(&shape),
      hub_(hub),
      rounding_(kRoundingPerMagnitude *
                (std::abs(hub.x) + std::abs(hub.y) + LongerSide(shape.box()))) {
  box_ = Grown(shape.box(), rounding_);
}

std::optional<Cover> Cover::Of(const CollisionShape& shape, Point hub) {
  if (shape.vertices().size() > kMostVertices) return std::nullopt;
  Cover cover(shape, hub);
  const std::span<const Vertex> vertices = shape.vertices();
  if (!shape.filled()) {
    const bool is_capsule = vertices.size() <= 2 && shape.radius() > 0;
    return is_capsule && cover.Holds(hub) ? std::optional(cover) : std::nullopt;
  }
  // Every edge passes the hub on the same side, and together they go round it once.
  cover.winding_ = Cross(vertices[0].at - hub, vertices[0].next() - hub) > 0 ? 1 : -1;
  int rounds = 0;
  for (const Vertex& edge : vertices) {
    const Point along = edge.next() - edge.at;
    if (cover.winding_ * Cross(along, hub - edge.at) <= cover.rounding_ * Length(along))
      return std::nullopt;
    if (edge.at.y < hub.y && edge.next().y >= hub.y) ++rounds;
    if (cover.winding_ * Cross(edge.at - edge.previous(), along) < 0) cover.convex_ = false;
  }
  return rounds == 1 ? std::optional(cover) : std::nullopt;
}

bool Cover::RingHolds(Point p) const {
  const auto is_beyond = [&](const Vertex& edge) {
    if (!convex_) return Crosses(hub_, p, edge.at, edge.next());
    const Point along = edge.next() - edge.at;
    return winding_ * Cross(along, p - edge.at) <
           -rounding_ * (std::abs(along.x) + std::abs(along.y));
  };
  return winding_ != 0 && std::ranges::none_of(shape_->vertices(), is_beyond);
}

bool Cover::Holds(Point p) const {
  if (!Contains(box_, p)) return false;
  const auto is_near = [&](const Vertex& edge) {
    return Distance2ToSegment(p, edge.at, edge.next()) <= Square(shape_->radius() + rounding_);
  };
  return RingHolds(p) || (shape_->radius() > 0 && std::ranges::any_of(shape_->vertices(), is_near));
}

bool Cover::Holds(const Segment& segment) const {
  if (convex_) return Holds(segment.a) && Holds(segment.b);
  const Point along = Unit(segment.b - segment.a);
  const double length = Distance(segment.a, segment.b);
  const auto meets = [&](const Vertex& edge) {
    const Interval span =
        SpanOfCapsule(along, edge.at - segment.a, edge.next() - segment.a, rounding_);
    return span.low <= length && span.high >= 0;
  };
  return RingHolds(segment.a) && std::ranges::none_of(shape_->vertices(), meets);
}

bool Cover::Holds(const Arc& arc) const {
  const auto is_round_it = [&](const Vertex& vertex) {
    const Point farthest = Nearest(arc, arc.center + (arc.center - vertex.at));
    return Distance2(farthest, vertex.at) <= Square(shape_->radius() + rounding_);
  };
  if (shape_->radius() > 0 && std::ranges::any_of(shape_->vertices(), is_round_it)) return true;
  const Point first = arc.At(arc.first);
  const Point last = arc.At(arc.last);
  return Holds(Segment{first, arc.Tip()}) && Holds(Segment{arc.Tip(), last}) &&
         Holds(Segment{first, last});
}

}  // namespace tusk::internal
