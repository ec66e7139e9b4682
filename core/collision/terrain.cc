#include "core/collision/terrain.h"

#include <algorithm>

namespace tusk::internal {
namespace {

bool HasPrice(const Effect& effect) { return effect.factor != 1 || effect.toll != 0; }

bool IsAmong(std::span<const CollisionShape* const> shapes, const CollisionShape* shape) {
  return std::find(shapes.begin(), shapes.end(), shape) != shapes.end();
}

}  // namespace

Terrain::Terrain(Collider& collider) : collider_(collider) {
  for (const Rules::Entry& entry : collider.rules().entries()) {
    const std::int64_t count = HasPrice(entry.effect) ? collider.snapshot().CountOf(entry.tag) : 0;
    if (count == 0) continue;
    uniform_ = false;
    // Areas with the same tag multiply where they overlap, as roads do at a crossing. Allowing for
    // deeper clusters would leave the estimate too weak to guide anything.
    const double factor = std::min(entry.effect.factor, 1.0);
    least_factor_ *= count > 1 ? Square(factor) : factor;
  }
}

bool Terrain::IsPriced(const Vertex& edge) const {
  const CollisionShape& shape = *edge.shape;
  return !shape.tags().empty() && shape.role() != Role::kLink &&
         HasPrice(collider_.rules().EffectOf(shape.tags())) && !shape.IsSolid(collider_.rules());
}

void Terrain::FindAreas(Point p, std::vector<const CollisionShape*>& areas) {
  areas.clear();
  for (const CollisionShape* shape : collider_.Covering(p)) {
    if (IsPriced(shape->vertices()[0])) areas.push_back(shape);
  }
  collider_.ForEachEdgeNear(p, p, 0, [&](const Vertex& edge) {
    if (Distance2ToSegment(p, edge.at, edge.next()) < Square(edge.shape->radius()) &&
        !IsAmong(areas, edge.shape) && IsPriced(edge)) {
      areas.push_back(edge.shape);
    }
  });
}

Terrain::Ground Terrain::GroundIn(std::span<const CollisionShape* const> areas) const {
  Ground ground;
  for (const CollisionShape* area : areas) {
    const Effect effect = collider_.rules().EffectOf(area->tags());
    ground.factor *= effect.factor;
    ground.toll += effect.toll;
  }
  return ground;
}

Terrain::Ground Terrain::GroundAt(Point p) {
  if (uniform_) return {};
  FindAreas(p, areas_);
  return GroundIn(areas_);
}

double Terrain::TollsOnlyIn(std::span<const CollisionShape* const> areas,
                            std::span<const CollisionShape* const> others) const {
  double toll = 0;
  for (const CollisionShape* area : areas) {
    if (!IsAmong(others, area)) toll += collider_.rules().EffectOf(area->tags()).toll;
  }
  return toll;
}

double Terrain::TollsOnArrival(Point p, Point q) {
  if (uniform_) return 0;
  FindAreas(p, last_areas_);
  FindAreas(q, areas_);
  return TollsOnlyIn(areas_, last_areas_);
}

std::span<const double> Terrain::Breaks(Point p, Point q) {
  breaks_.clear();
  if (uniform_) return breaks_;
  const double length = Distance(p, q);
  const Point along = Unit(q - p);
  collider_.ForEachEdgeNear(p, q, 0, [&](const Vertex& edge) {
    if (!IsPriced(edge)) return;
    const Interval span = SpanOfCapsule(along, edge.at - p, edge.next() - p, edge.shape->radius());
    for (const double at : {span.low, span.high}) {
      if (at > 0 && at < length) breaks_.push_back(at);
    }
  });
  std::sort(breaks_.begin(), breaks_.end());
  const double same = collider_.snapshot().epsilon() / 16;
  breaks_.erase(std::unique(breaks_.begin(), breaks_.end(),
                            [same](double a, double b) { return b - a < same; }),
                breaks_.end());
  return breaks_;
}

double Terrain::Walk(Point p, Point q, double toll_share_on_entry) {
  const double length = Distance(p, q);
  FindAreas(p, last_areas_);
  // Ends count too, so that no toll is dodged by a bend that lies exactly on an edge.
  const auto step_to = [&](Point at) {
    FindAreas(at, areas_);
    std::swap(areas_, last_areas_);
    return TollsOnlyIn(last_areas_, areas_) * toll_share_on_entry +
           TollsOnlyIn(areas_, last_areas_) * (1 - toll_share_on_entry);
  };
  Breaks(p, q);
  breaks_.push_back(length);
  double cost = 0;
  double from = 0;
  for (const double to : breaks_) {
    if (to == from) continue;
    cost += step_to(Lerp(p, q, (from + to) / (2 * length)));
    cost += (to - from) * GroundIn(last_areas_).factor;
    from = to;
  }
  return cost + step_to(q);
}

double Terrain::Cost(std::span<const Point> points) {
  double cost = 0;
  for (std::size_t i = 1; i < points.size(); ++i) cost += Cost(points[i - 1], points[i]);
  return cost;
}

}  // namespace tusk::internal
