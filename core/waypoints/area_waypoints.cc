#include <algorithm>
#include <cmath>

#include "core/waypoints/waypoints.h"

namespace tusk::internal {
namespace {

// Smoothing later slides each bend along its edge, so these need only pick the right edges.
constexpr double kSamplesPerTileSide = 12;

// Samples the edges of priced areas, just to whichever side is cheaper.
class EdgeSampler {
 public:
  EdgeSampler(const Stepper& stepper, const Tiling& tiling, const Quad& tile,
              std::vector<Waypoint>& waypoints)
      : stepper_(stepper),
        box_(Grown(tile.box(), tiling.Overhang(tile) / 2)),
        spacing_(2 * tile.half / kSamplesPerTileSide),
        offset_(EdgeOffset(stepper.collider.snapshot())),
        waypoints_(waypoints) {}

  void AddSegment(const Segment& segment) {
    const double length = Distance(segment.a, segment.b);
    const Point along = Unit(segment.b - segment.a);
    const double count = std::max(2.0, std::ceil(length / spacing_));
    // Only the samples near the tile are tried, however long the edge.
    const double middle = Dot(Center(box_) - segment.a, along) / length * count;
    const double spread = LongerSide(box_) / length * count;
    const auto first = static_cast<std::int64_t>(std::clamp(middle - spread, 1.0, count));
    const auto end = static_cast<std::int64_t>(std::clamp(middle + spread + 1, 1.0, count));
    for (std::int64_t i = first; i < end; ++i) {
      const Point at = Lerp(segment.a, segment.b, static_cast<double>(i) / count);
      AddCheaper(at + Left(along) * offset_, at - Left(along) * offset_);
    }
  }

  // A sharp corner may be worth rounding on the outside or cutting on the inside.
  void AddCorner(const Vertex& vertex) {
    const Point out = OuterDirection(vertex) * (2 * offset_);
    AddCheaper(vertex.at + out, vertex.at - out);
  }

  void AddArc(const Arc& arc) {
    if (!Overlap(box_, arc.box())) return;
    const Point middle = arc.Middle();
    if (Dot(arc.first, arc.last) < 0.85 || arc.Leg() > spacing_) {
      AddArc(arc.To(middle));
      AddArc(arc.From(middle));
      return;
    }
    const Point inside = arc.At(middle) - middle * offset_;
    const bool outside_is_cheaper =
        Ground(arc.At(middle) + middle * offset_).IsCheaperThan(Ground(inside));
    AddCheaper(
        outside_is_cheaper ? arc.Tip() + middle * offset_ : arc.At(middle) + middle * offset_,
        inside);
  }

 private:
  Terrain::Ground Ground(Point p) const { return stepper_.terrain.GroundAt(p); }

  // Where one side has the lower toll and the other the lower cost, both are worth having.
  void AddCheaper(Point a, Point b) {
    if (!Contains(box_, a) || !Contains(stepper_.collider.snapshot().root().quad.box(), a)) return;
    const Terrain::Ground at_a = Ground(a);
    const Terrain::Ground at_b = Ground(b);
    if (at_a.toll < at_b.toll || at_a.factor < at_b.factor) AddIfFits(a);
    if (at_b.toll < at_a.toll || at_b.factor < at_a.factor) AddIfFits(b);
  }

  void AddIfFits(Point at) {
    if (stepper_.collider.Fits(at)) waypoints_.push_back({at});
  }

  const Stepper& stepper_;
  Box box_;
  double spacing_;
  double offset_;
  std::vector<Waypoint>& waypoints_;
};

}  // namespace

void AddAreaWaypoints(const Stepper& stepper, const Tiling& tiling, const Quad& tile,
                      const Vertex& edge, std::vector<Waypoint>& waypoints) {
  if (!stepper.terrain.IsPriced(edge)) return;
  EdgeSampler sampler(stepper, tiling, tile, waypoints);
  if (edge.shape->radius() == 0) {
    if (!edge.shape->filled() || edge.to_next == 0) return;
    sampler.AddCorner(edge);
    sampler.AddSegment({edge.at, edge.next()});
    return;
  }
  Outline outline;
  outline.Add(edge, BodyShape(), kAllStretches);
  for (const Segment& segment : outline.segments) sampler.AddSegment(segment);
  for (const Arc& arc : outline.arcs) sampler.AddArc(arc);
}

}  // namespace tusk::internal
