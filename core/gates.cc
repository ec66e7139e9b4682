#include "core/gates.h"

#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <cmath>

#include "core/waypoints.h"

namespace tusk::internal {
namespace {

constexpr double kGatesPerSide = 2;

using Intervals = absl::InlinedVector<Interval, 32>;

// What the body, or a cut, takes out of the border; sorted.
Intervals BlockedAlong(Collider& collider, const Segment& border, std::span<const Segment> cuts) {
  const Point along = Unit(border.b - border.a);
  Intervals blocked;
  const auto add = [&blocked](const Interval& span) {
    if (span.empty()) return;
    // Beside a large body most spans overlap, and are best united before they are sorted.
    if (blocked.empty() || span.low > blocked.back().high || span.high < blocked.back().low) {
      blocked.push_back(span);
    } else {
      blocked.back().Include(span.low);
      blocked.back().Include(span.high);
    }
  };
  collider.ForEachEdgeNear(border.a, border.b, collider.hull().reach(), [&](const Vertex& edge) {
    if (collider.IsSolid(edge)) add(collider.hull().Span(border.a, along, edge));
  });
  for (const Segment& cut : cuts) {
    if (Crosses(border.a, border.b, cut.a, cut.b)) {
      add(SpanOfCapsule(along, cut.a - border.a, cut.b - border.a, 0));
    }
  }
  std::sort(blocked.begin(), blocked.end(),
            [](const Interval& a, const Interval& b) { return a.low < b.low; });
  return blocked;
}

void AddEvenly(Point from, Point to, double spacing, std::vector<Point>& gates) {
  const int count = std::max(1, static_cast<int>(std::ceil(Distance(from, to) / spacing - 1e-6)));
  for (int i = 0; i < count; ++i) gates.push_back(Lerp(from, to, (i + 0.5) / count));
}

// A road gets gates of its own, and so does the cheaper side of each edge, for paths that follow
// it.
void AddStretch(const Stepper& stepper, Point from, Point to, double spacing,
                std::vector<Point>& gates) {
  if (stepper.collider.IsBuried(Lerp(from, to, 0.5))) return;
  const Point along = Unit(to - from);
  const Point aside = along * (2 * EdgeOffset(stepper.collider.snapshot()));
  const std::span<const double> found = stepper.terrain.Breaks(from, to);
  Point last = from;
  for (const double distance : std::vector<double>(found.begin(), found.end())) {
    const Point at = from + along * distance;
    const Terrain::Ground before = stepper.terrain.GroundAt(at - aside);
    const Terrain::Ground after = stepper.terrain.GroundAt(at + aside);
    if (!before.IsCheaperThan(after) && !after.IsCheaperThan(before)) continue;
    AddEvenly(last, at, spacing, gates);
    gates.push_back(before.IsCheaperThan(after) ? at - aside : at + aside);
    last = at;
  }
  AddEvenly(last, to, spacing, gates);
}

}  // namespace

Segment SharedBorder(const Quad& a, const Quad& b) {
  const Point apart = b.center - a.center;
  const bool upright = std::abs(apart.x) > std::abs(apart.y);
  const bool a_is_lower = (upright ? apart.x : apart.y) > 0;
  const bool a_gives_it = a.depth != b.depth ? a.depth > b.depth : a_is_lower;
  const Box box = (a_gives_it ? a : b).box();
  const Point corner = a_gives_it == a_is_lower ? box.max : box.min;
  return upright ? Segment{{corner.x, box.min.y}, {corner.x, box.max.y}}
                 : Segment{{box.min.x, corner.y}, {box.max.x, corner.y}};
}

void AddGates(const Stepper& stepper, const Segment& border, std::span<const Segment> cuts,
              std::vector<Point>& gates) {
  const double length = Distance(border.a, border.b);
  const Point along = Unit(border.b - border.a);
  Intervals blocked = BlockedAlong(stepper.collider, border, cuts);
  blocked.push_back({length, length});
  double free_from = 0;
  for (const Interval& span : blocked) {
    const double free_to = std::min(span.low, length);
    // A stretch as short as rounding may not be free at all.
    if (free_to > free_from + stepper.collider.hull().slack() / 1024) {
      AddStretch(stepper, border.a + along * free_from, border.a + along * free_to,
                 length / kGatesPerSide, gates);
    }
    free_from = std::max(free_from, span.high);
  }
}

}  // namespace tusk::internal
