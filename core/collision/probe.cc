#include "core/collision/probe.h"

#include <algorithm>

#include "core/collision/boundary_scan.h"
#include "core/collision/links.h"

namespace tusk::internal {
namespace {

// Where a body that at most touches a wall stands for a sweep. Only one as small as the world's
// resolution has to move.
std::optional<Point> Settled(Collider& collider, Point at) {
  if (collider.Fits(at)) return at;
  const double epsilon = collider.snapshot().epsilon();
  if (collider.body().slack() > epsilon) return std::nullopt;
  const std::optional<Point> near = NearestFit(collider, at, 0);
  return near && Distance(*near, at) <= 2.5 * epsilon ? near : std::nullopt;
}

}  // namespace

Probe::Probe(const Snapshot& snapshot, const Body& body, const Rules& rules, bool vector_sweeps)
    : body_(body, snapshot.epsilon()), collider_(snapshot, body_, rules, vector_sweeps) {}

bool Probe::Fits(Point at) { return IsFinite(at) && Settled(collider_, at).has_value(); }

bool Probe::IsClear(Point from, Point to) {
  if (!IsFinite(from) || !CheckPoint(to, "")) return false;
  if (!collider_.IsBuried(from) && collider_.IsClear(from, to)) return true;
  if (body_.slack() > collider_.snapshot().epsilon()) return false;
  const std::optional<Point> start = Settled(collider_, from);
  const std::optional<Point> end = Settled(collider_, to);
  return start && end && collider_.IsClear(*start, *end);
}

ObstacleId Probe::ObstacleAt(Point at) {
  if (!Contains(collider_.snapshot().root().quad.box(), at)) return {};
  if (const Vertex* blocker = collider_.Blocker(at, at)) return blocker->shape->id();
  for (const CollisionShape* shape : collider_.Covering(at + body_.center())) {
    if (shape->IsSolid(collider_.rules())) return shape->id();
  }
  return {};
}

std::optional<SweepHit> Probe::Cast(Point from, Point to) {
  if (IsClear(from, to)) return std::nullopt;
  const std::optional<Point> start = IsFinite(from) ? Settled(collider_, from) : std::nullopt;
  if (!start) return SweepHit{.at = from, .obstacle = ObstacleAt(from)};
  SweepHit hit{.at = *start};
  if (!CheckPoint(to, "") || *start == to) return hit;
  const double length = Distance(*start, to);
  const Point along = Unit(to - *start);
  double ahead = kInfinity;
  const Vertex* first = nullptr;
  collider_.ForEachEdgeNear(*start, to, body_.reach(), [&](const Vertex& edge) {
    const Interval span = collider_.IsSolid(edge) ? body_.Span(*start, along, edge) : Interval{};
    if (span.empty() || span.high <= 0 || span.low >= ahead) return;
    ahead = span.low;
    first = &edge;
  });
  ahead = std::min(ahead, length);
  // Stop short, so that the body fits where it ends. A glancing blow needs more than one try.
  for (double back = body_.slack() / 2; back < ahead && hit.share == 0; back *= 4) {
    const Point stop = *start + along * (ahead - back);
    if (collider_.IsClear(*start, stop)) hit = {.share = (ahead - back) / length, .at = stop};
  }
  if (first != nullptr) {
    hit.normal = body_.ContactNormal(hit.at, *first);
    hit.obstacle = first->shape->id();
  }
  return hit;
}

Point Probe::Slide(Point from, Point to, std::vector<Point>* way) {
  return SlideAlongWalls([this](Point a, Point b) { return Cast(a, b); }, body_.slack(), from, to,
                         way);
}

// At each wall, what is left of the move loses its part into that wall.
Point SlideAlongWalls(const std::function<std::optional<SweepHit>(Point from, Point to)>& cast,
                      double slack, Point from, Point to, std::vector<Point>* way) {
  constexpr int kMostWalls = 32;
  if (way != nullptr) way->assign(1, from);
  Point left = to - from;
  Point last_normal;
  for (int wall = 0; wall < kMostWalls; ++wall) {
    const std::optional<SweepHit> hit = cast(from, to);
    const Point reached = hit ? hit->at : to;
    if (way != nullptr && reached != way->back()) way->push_back(reached);
    if (!hit || hit->normal == Point{}) return reached;
    from = reached;
    left = left * (1 - hit->share);
    const Point tangent = Left(hit->normal);
    const Point slide = tangent * Dot(left, tangent);
    // In a corner, the way along one wall leads back into the other.
    if (Length(slide) < slack || Dot(Unit(slide), last_normal) < -1e-6) break;
    last_normal = hit->normal;
    // Aiming just off the wall keeps rounding from catching on it.
    to = from + slide + hit->normal * (slack / 4);
  }
  return from;
}

std::optional<Point> Probe::NearestFit(Point at, double reach) {
  if (!CheckPoint(at, "") || !(reach >= 0)) return std::nullopt;
  return internal::NearestFit(collider_, at, reach);
}

std::optional<Point> Probe::NearestWayOut(Point at, double reach) {
  if (!CheckPoint(at, "") || !(reach >= 0)) return std::nullopt;
  const Point center = at + body_.center();
  const std::span<const CollisionShape* const> covering = collider_.Covering(center);
  std::vector<const CollisionShape*> inside(covering.begin(), covering.end());
  collider_.ForEachEdgeNear(center, center, 0, [&](const Vertex& edge) {
    if (Distance2ToSegment(center, edge.at, edge.next()) <= Square(edge.shape->radius())) {
      inside.push_back(edge.shape);
    }
  });
  // It may scrape along what it already overlaps, so long as its centre stays out of it.
  std::vector<const CollisionShape*> overlapped;
  collider_.ForEachEdgeNear(at, at, body_.reach(), [&](const Vertex& edge) {
    if (body_.Hits(at, at, edge)) overlapped.push_back(edge.shape);
  });
  const BodyShape point(Disc{}, collider_.snapshot().epsilon());
  const auto is_among = [](const std::vector<const CollisionShape*>& shapes, const Vertex& edge) {
    return std::find(shapes.begin(), shapes.end(), edge.shape) != shapes.end();
  };
  return internal::NearestFit(collider_, at, reach, [&](Point place) {
    bool crosses = false;
    collider_.ForEachEdgeNear(at, place, body_.reach(), [&](const Vertex& edge) {
      if (crosses || !collider_.IsSolid(edge) || is_among(inside, edge)) return;
      crosses = is_among(overlapped, edge) ? point.Hits(center, place + body_.center(), edge)
                                           : body_.Hits(at, place, edge);
    });
    return !crosses;
  });
}

std::optional<std::size_t> Probe::FirstBlocked(std::span<const Point> points,
                                               std::span<const std::size_t> links) {
  if (points.size() == 1 && !Fits(points[0])) return 0;
  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    const bool open = std::find(links.begin(), links.end(), i) == links.end()
                          ? IsClear(points[i], points[i + 1])
                          : Fits(points[i]) && Fits(points[i + 1]) &&
                                CheapestLink(collider_, points[i], points[i + 1]) < kInfinity;
    if (!open) return i;
  }
  return std::nullopt;
}

}  // namespace tusk::internal
