#include "hierarchy/shore.h"

#include <algorithm>
#include <utility>

#include "hierarchy/survey.h"

namespace tusk::internal {
namespace {

// None for a place that reaches no gate.
std::uint64_t RegionAt(const Stepper& stepper, const SurveyData& tile, Point place) {
  for (std::size_t site = 0; site < tile.sites.size(); ++site) {
    const float* row = tile.Row(site);
    const float* reached =
        std::find_if(row, row + tile.gate_count(), [](float cost) { return cost != kNoWay; });
    if (reached != row + tile.gate_count() &&
        MayStep(place, tile.sites[site], stepper.collider.hull().slack()) &&
        stepper.IsClear(place, tile.sites[site].at)) {
      return Shore::BitOf(tile.gates[static_cast<std::size_t>(reached - row)].region);
    }
  }
  return 0;
}

}  // namespace

// Every exposed stretch of an edge's outline ends where the outline itself does, or where it meets
// another, or the tile's border. So it is enough to label those places.
Shore::Shore(const Stepper& stepper, const SurveyData& tile, bool is_shared) {
  Collider& collider = stepper.collider;
  const Hull& hull = collider.hull();
  const Box box = tile.slot->quad.box();
  std::vector<const Vertex*> near;
  collider.EdgesIn(tile.read, near);
  std::erase_if(near, [&](const Vertex* edge) { return !collider.IsSolid(*edge); });

  const Outline border{{{box.min, {box.max.x, box.min.y}},
                        {box.min, {box.min.x, box.max.y}},
                        {box.max, {box.max.x, box.min.y}},
                        {box.max, {box.min.x, box.max.y}}},
                       {}};
  std::vector<Point> places;
  const auto label = [&] {
    std::uint64_t regions = 0;
    for (const Point place : places) {
      if (Contains(Grown(box, hull.slack()), place) && collider.Fits(place))
        regions |= RegionAt(stepper, tile, place);
    }
    places.clear();
    return regions;
  };
  struct Part {
    std::size_t edge;
    Stretch stretch;
    Box box;
    Outline outline;
  };
  const auto mark = [this](const Part& part, std::uint64_t regions) {
    edges[part.edge].regions |= regions;
    if (regions != 0) edges[part.edge].stretches |= part.stretch;
  };
  std::vector<Part> parts;
  for (const Vertex* edge : near) {
    edges.push_back({edge, 0, 0});
    for (const Stretch stretch : {kCorner, kLeftSide, kRightSide}) {
      Part part{edges.size() - 1, stretch, kEmptyBox, {}};
      part.outline.Add(*edge, hull, stretch);
      for (const Segment& segment : part.outline.segments)
        places.insert(places.end(), {segment.a, segment.b});
      for (const Arc& arc : part.outline.arcs) {
        places.insert(places.end(), {arc.At(arc.first), arc.At(arc.last)});
        part.box = Union(part.box, arc.Tip());
      }
      for (const Point end : places) part.box = Union(part.box, Around(end, hull.slack()));
      Intersect(part.outline, border, places);
      mark(part, label());
      if (!Overlap(part.box, box)) continue;
      for (const Part& other : parts) {
        if (!Overlap(part.box, other.box)) continue;
        Intersect(part.outline, other.outline, places);
        const std::uint64_t regions = label();
        mark(part, regions);
        mark(other, regions);
      }
      parts.push_back(std::move(part));
    }
  }
  if (!is_shared) {
    std::erase_if(edges, [](const LabelledEdge& edge) { return edge.regions == 0; });
    edges.shrink_to_fit();
    return;
  }
  // A larger disc meets the same edges farther out, and pinches part its regions where no outlines
  // meet. So nothing is ruled out for it that may be one of those.
  for (LabelledEdge& edge : edges) {
    edge.stretches = kAllStretches;
    if (edge.regions == 0 || !tile.shut.empty()) edge.regions = ~std::uint64_t{0};
  }
}

}  // namespace tusk::internal
