#include "hierarchy/shore.h"

#include <algorithm>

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
// another, or a pinch, or the tile's border. So it is enough to label those places.
Shore::Shore(const Stepper& stepper, const SurveyData& tile) {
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
  std::vector<Outline> outlines(near.size());
  std::vector<Box> boxes;
  for (std::size_t i = 0; i < near.size(); ++i) {
    const Vertex& edge = *near[i];
    boxes.push_back(Grown(BoxOf(edge.at, edge.next()), edge.figure->radius() + hull.reach()));
    outlines[i].AddCorner(edge, hull);
    outlines[i].AddEdge(edge, hull);
    for (const Segment& segment : outlines[i].segments)
      places.insert(places.end(), {segment.a, segment.b});
    for (const Arc& arc : outlines[i].arcs)
      places.insert(places.end(), {arc.At(arc.first), arc.At(arc.last)});
    Intersect(outlines[i], border, places);
    edges.push_back({&edge, label()});
    for (std::size_t other = 0; other < i; ++other) {
      if (!Overlap(boxes[i], boxes[other])) continue;
      Intersect(outlines[i], outlines[other], places);
      const std::uint64_t shared = label();
      edges[i].regions |= shared;
      edges[other].regions |= shared;
    }
  }
  // A larger disc that shares this survey meets the same edges, but farther out, and pinches part
  // its regions where no outlines meet. So no edge is ruled out for it that may be one of those.
  const bool is_shared = tile.greatest_radius != kInfinity || !tile.shut.empty();
  for (LabelledEdge& edge : edges) {
    if (edge.regions == 0 || is_shared) edge.regions = ~std::uint64_t{0};
  }
}

}  // namespace tusk::internal
