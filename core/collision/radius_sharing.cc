#include "core/collision/radius_sharing.h"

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

std::optional<RadiusClass> RadiusClass::Of(const BodyShape& body, double epsilon) {
  // Smaller discs are too near the world's resolution to be widened reliably.
  if (!body.is_disc() || body.radius() <= 1000 * epsilon) return std::nullopt;
  const double octave = std::ldexp(1.0, std::ilogb(body.radius()));
  if (body.radius() < 1.25 * octave) return RadiusClass{octave, 1.25 * octave};
  return body.radius() < 1.5 * octave ? RadiusClass{1.25 * octave, 1.5 * octave}
                                      : RadiusClass{1.5 * octave, 2 * octave};
}

void Bottlenecks::AddFrom(Collider& collider, const Vertex& vertex, const Box& tile,
                          SharedRadius radius) {
  const BodyShape& body = collider.body();
  const Box box = Grown(tile, body.slack());
  const double reach = 2 * radius.widest + vertex.shape->radius();
  if (!Contains(Grown(box, reach), vertex.at) || !collider.IsSolid(vertex)) return;
  std::vector<std::pair<Segment, double>> gaps;
  collider.ForEachEdgeNear(vertex.at, vertex.at, reach, [&](const Vertex& edge) {
    const Point toward = NearestOnSegment(vertex.at, edge.at, edge.next()) - vertex.at;
    if (!FacesFreely(vertex, toward)) return;
    const double half_width = (Length(toward) - vertex.shape->radius() - edge.shape->radius()) / 2;
    if (half_width < body.inner_radius() || half_width >= radius.widest || !collider.IsSolid(edge))
      return;
    const Point from = vertex.at + Unit(toward) * vertex.shape->radius();
    const Point to = from + Unit(toward) * (2 * half_width);
    if (Overlap(BoxOf(from, to), box)) gaps.push_back({{from, to}, half_width});
  });
  // The collider cannot be asked again from within its own walk.
  for (const auto& [line, half_width] : gaps) {
    if (IsEmpty(collider, MiddleOf(line), half_width - body.slack())) Add(line, half_width, radius);
  }
}

void Bottlenecks::AddRound(Collider& collider, Point end, SharedRadius radius) {
  double room = radius.widest;
  collider.ForEachEdgeNear(end, end, room, [&](const Vertex& edge) {
    if (!collider.IsSolid(edge)) return;
    room = std::min(
        room, std::sqrt(Distance2ToSegment(end, edge.at, edge.next())) - edge.shape->radius());
  });
  if (room >= radius.widest) return;
  const double size = collider.body().slack();
  const std::array fence{end + Point{size, 0}, end + Point{-size, size}, end - Point{size, size}};
  for (std::size_t i = 0; i < fence.size(); ++i) Add({fence[i], fence[(i + 1) % 3]}, room, radius);
}

void Bottlenecks::Add(const Segment& line, double half_width, SharedRadius radius) {
  if (half_width < radius.own) {
    shut_.push_back(line);
    widest_shut_ = std::max(widest_shut_, half_width);
  } else {
    open_.push_back(line);
    narrowest_open_ = std::min(narrowest_open_, half_width);
  }
}

}  // namespace tusk::internal
