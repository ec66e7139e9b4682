#include "core/waypoints/portals.h"

#include <algorithm>
#include <cmath>

#include "core/waypoints/waypoints.h"

namespace tusk::internal {
namespace {

constexpr double kPortalsPerSide = 2;
constexpr double kPortalsPerSideOnGrid = 4;
constexpr std::size_t kMostEdgePortals = 12;  // On one stretch.

void AddEvenly(Point from, Point to, double spacing, std::vector<Point>& portals) {
  const int count = std::max(1, static_cast<int>(std::ceil(Distance(from, to) / spacing - 1e-6)));
  for (int i = 0; i < count; ++i) portals.push_back(Lerp(from, to, (i + 0.5) / count));
}

// A road gets portals of its own, and so does the cheaper side of each edge, for paths that follow
// it.
void AddStretch(const Stepper& stepper, Point from, Point to, double spacing,
                std::vector<Point>& portals) {
  // A stretch that no listed edge blocks may lie inside a solid, or deep in gravel.
  if (!stepper.collider.Fits(Lerp(from, to, 0.5))) return;
  const Point along = Unit(to - from);
  const Point aside = along * (2 * EdgeOffset(stepper.collider.snapshot()));
  const std::span<const Terrain::Crossing> found = stepper.terrain.Crossings(from, to);
  const std::vector<Terrain::Crossing> crossings(found.begin(), found.end());
  // Where areas pile up, only some of their edges get one.
  const std::size_t stride = 1 + crossings.size() / kMostEdgePortals;
  Point last = from;
  for (std::size_t i = 0; i < crossings.size(); i += stride) {
    const Point at = from + along * crossings[i].at;
    if (crossings[i].at < Length(aside) || Distance(at, to) < Length(aside)) continue;
    const Terrain::Ground before = stepper.terrain.AreasAt(at - aside);
    const Terrain::Ground after = stepper.terrain.AreasAt(at + aside);
    if (before == after) continue;
    if (Distance(last, at) > spacing / 4) AddEvenly(last, at, spacing, portals);
    portals.push_back(before.IsCheaperThan(after) ? at - aside : at + aside);
    last = at;
  }
  if (last == from || Distance(last, to) > spacing / 4) AddEvenly(last, to, spacing, portals);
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

BorderPortals::BorderPortals(const Stepper& stepper, const Segment& border)
    : stepper_(stepper),
      border_(border),
      along_(Unit(border.b - border.a)),
      near_(
          Grown(border.box(), stepper.collider.body().reach() + stepper.collider.body().slack())) {}

void BorderPortals::Exclude(const Interval& span) {
  if (span.empty()) return;
  // Beside a large body most spans overlap, and are best united before they are sorted.
  if (blocked_.empty() || span.low > blocked_.back().high || span.high < blocked_.back().low) {
    blocked_.push_back(span);
  } else {
    blocked_.back().Include(span.low);
    blocked_.back().Include(span.high);
  }
}

void BorderPortals::Cut(const Segment& line) {
  if (Crosses(border_.a, border_.b, line.a, line.b))
    Exclude(SpanOfCapsule(along_, line.a - border_.a, line.b - border_.a, 0));
}

void BorderPortals::AppendTo(std::vector<Point>& portals) {
  const double length = Distance(border_.a, border_.b);
  std::sort(blocked_.begin(), blocked_.end(),
            [](const Interval& a, const Interval& b) { return a.low < b.low; });
  blocked_.push_back({length, length});
  const bool on_grid = stepper_.terrain.CellSizeIn(border_.box()) < kInfinity;
  double free_from = 0;
  for (const Interval& span : blocked_) {
    const double free_to = std::min(span.low, length);
    // A stretch as short as rounding may not be free at all.
    if (free_to > free_from + stepper_.collider.body().slack() / 1024) {
      AddStretch(stepper_, border_.a + along_ * free_from, border_.a + along_ * free_to,
                 length / (on_grid ? kPortalsPerSideOnGrid : kPortalsPerSide), portals);
    }
    free_from = std::max(free_from, span.high);
  }
}

}  // namespace tusk::internal
