#include "core/collision/bottlenecks.h"

#include <algorithm>

namespace tusk::internal {
namespace {

// Whether both edges at a vertex lead away from `toward`, so that the vertex is their nearest
// point.
bool FacesFreely(const Vertex& vertex, Point toward) {
  const auto leads_away = [&](Point other) {
    const double ahead = Dot(other - vertex.at, toward);
    return ahead <= 0 || Square(ahead) <= 1e-12 * Distance2(other, vertex.at) * Length2(toward);
  };
  return leads_away(vertex.previous()) && leads_away(vertex.next());
}

bool IsEmpty(Collider& collider, Point center, double radius) {
  bool empty = true;
  collider.ForEachEdgeNear(center, center, radius, [&](const Vertex& edge) {
    empty = empty && (Distance2ToSegment(center, edge.at, edge.next()) >=
                          Square(radius + edge.shape->radius()) ||
                      !collider.IsSolid(edge));
  });
  return empty && !collider.IsBuried(center);
}

}  // namespace

std::vector<Bottleneck> FindBottlenecks(Collider& collider, const Vertex& vertex, const Box& box,
                                        double widest) {
  const BodyShape& body = collider.body();
  std::vector<Bottleneck> bottlenecks;
  const double reach = 2 * widest + vertex.shape->radius();
  if (!Contains(Grown(box, reach), vertex.at) || !collider.IsSolid(vertex)) return bottlenecks;
  collider.ForEachEdgeNear(vertex.at, vertex.at, reach, [&](const Vertex& edge) {
    const Point toward = NearestOnSegment(vertex.at, edge.at, edge.next()) - vertex.at;
    if (!FacesFreely(vertex, toward)) return;
    const double half_width = (Length(toward) - vertex.shape->radius() - edge.shape->radius()) / 2;
    if (half_width < body.inner_radius() || half_width >= widest || !collider.IsSolid(edge)) return;
    const Point from = vertex.at + Unit(toward) * vertex.shape->radius();
    const Point to = from + Unit(toward) * (2 * half_width);
    if (Overlap(BoxOf(from, to), box)) bottlenecks.push_back({{from, to}, half_width});
  });
  // The collider is free again only now that the walk above has ended.
  std::erase_if(bottlenecks, [&](const Bottleneck& bottleneck) {
    return !IsEmpty(collider, Lerp(bottleneck.line.a, bottleneck.line.b, 0.5),
                    bottleneck.half_width - body.slack());
  });
  return bottlenecks;
}

}  // namespace tusk::internal
