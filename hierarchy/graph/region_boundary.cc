#include "hierarchy/graph/region_boundary.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/task.h"
#include "core/collision/collider.h"
#include "core/collision/exposure.h"
#include "hierarchy/graph/tile_costs.h"

namespace tusk::internal {
namespace {

// A tile with more edges in its leaves, edges near it, or portals than these is crowded.
constexpr std::size_t kMostListedEdges = 4096;
constexpr std::size_t kMostEdges = 512;
constexpr std::size_t kMostPortals = 96;
// A scan takes in all of a tile's list with no pause.
constexpr std::size_t kMostExposedStretches = 8192;

// Finds which regions each edge borders. Wherever the body can slide along an edge, that stretch
// ends where the edge's outline ends, meets another outline or leaves the tile. So it is enough to
// find the regions of those places.
class Labeller {
 public:
  Labeller(const Stepper& stepper, const TileCostsData& tile, std::vector<LabelledEdge>& edges)
      : stepper_(stepper),
        tile_(tile),
        slack_(stepper.collider.body().slack()),
        box_(Grown(tile.box(), slack_)),
        edges_(edges) {
    const auto [min, max] = tile.box();
    border_.segments = {
        {min, {max.x, min.y}}, {min, {min.x, max.y}}, {max, {max.x, min.y}}, {max, {min.x, max.y}}};
    for (std::size_t site = 0; site < tile.sites.size(); ++site) {
      const float* row = tile.Row(site);
      const auto portal = static_cast<std::size_t>(
          std::find_if(row, row + tile.portal_count(), [](float cost) { return cost != kNoWay; }) -
          row);
      if (portal < tile.portal_count())
        posts_.push_back(
            {tile.WaypointAt(site), RegionBoundary::BitOf(tile.portals[portal].region)});
    }
    known_.fill({{kInfinity, kInfinity}, 0});
  }

  void Add(const Vertex& edge) {
    edges_.push_back({&edge, 0, 0});
    for (const Stretch stretch : {kCorner, kLeftSide, kRightSide}) {
      outline_.Clear();
      outline_.Add(edge, stepper_.collider.body(), stretch);
      const Box box = Grown(outline_.box(), slack_);
      if (Overlap(box, box_) && !IsInsideASolid(box)) AddPart(stretch, box);
    }
  }

 private:
  struct Part {
    Box box;
    std::size_t edge;
    Stretch stretch;
    Outline outline;
  };
  // A site that reaches a portal.
  struct Post {
    Waypoint site;
    std::uint64_t region;
  };
  struct Known {
    Point place;
    std::uint64_t region;
  };

  // Half of all outlines run along the inside of a solid, and need no labels.
  bool IsInsideASolid(const Box& box) const {
    if (outline_.segments.size() != 1 || !outline_.arcs.empty() || !Contains(box_, box))
      return false;
    const Point a = outline_.segments[0].a;
    const Point b = outline_.segments[0].b;
    Collider& collider = stepper_.collider;
    if (!collider.IsBuried(a)) return false;
    const Point center = collider.body().center();
    bool crosses = false;
    collider.ForEachEdgeNear(a + center, b + center, 0, [&](const Vertex& edge) {
      crosses = crosses || Crosses(a + center, b + center, edge.at, edge.next());
    });
    return !crosses;
  }

  void AddPart(Stretch stretch, const Box& box) {
    Part part{box, edges_.size() - 1, stretch, outline_};
    for (const Segment& segment : outline_.segments)
      places_.insert(places_.end(), {segment.a, segment.b});
    for (const Arc& arc : outline_.arcs)
      places_.insert(places_.end(), {arc.At(arc.first), arc.At(arc.last)});
    if (!Contains(tile_.box(), box)) Intersect(outline_, border_, places_);
    Mark(part, LabelPlaces());
    for (const Part& other : parts_) {
      if (!Overlap(box, other.box)) continue;
      Intersect(outline_, other.outline, places_);
      const std::uint64_t regions = LabelPlaces();
      Mark(part, regions);
      Mark(other, regions);
    }
    parts_.push_back(std::move(part));
  }

  void Mark(const Part& part, std::uint64_t regions) {
    edges_[part.edge].regions |= regions;
    if (regions != 0) edges_[part.edge].stretches |= part.stretch;
  }

  // Stretches that follow one another share their ends, so most places come up several times.
  std::uint64_t LabelPlaces() {
    std::uint64_t regions = 0;
    for (const Point place : places_) {
      if (!Contains(box_, place)) continue;
      Known* const end = known_.data() + known_.size();
      Known* known = std::find_if(known_.data(), end, [&](const Known& other) {
        return Distance2(other.place, place) <= Square(slack_ / 64);
      });
      if (known == end) {
        known = &known_[next_known_++ % known_.size()];
        *known = {place, RegionAt(place)};
      }
      regions |= known->region;
    }
    places_.clear();
    return regions;
  }

  // None for a place that reaches no portal. Posts that served lately are tried first.
  std::uint64_t RegionAt(Point place) {
    if (!stepper_.collider.Fits(place)) return 0;
    const auto seen = std::find_if(posts_.begin(), posts_.end(), [&](const Post& post) {
      return MayStep(place, post.site, slack_) && stepper_.IsClear(place, post.site.at);
    });
    if (seen == posts_.end()) return 0;
    std::rotate(posts_.begin(), seen, seen + 1);
    return posts_.front().region;
  }

  const Stepper& stepper_;
  const TileCostsData& tile_;
  double slack_;
  Box box_;
  std::vector<LabelledEdge>& edges_;
  Outline border_;
  Outline outline_;
  std::vector<Post> posts_;
  std::vector<Part> parts_;
  std::vector<Point> places_;
  std::array<Known, 8> known_{};
  std::size_t next_known_ = 0;
};

// In a crowded tile most edges are buried, and finding that out is most of a scan.
Task<RegionBoundary> SiftEdges(Pacer& pacer, Collider& collider, Quad tile) {
  const Box near = Grown(tile.box(), collider.body().reach() + collider.body().slack());
  const std::vector<const Vertex*> edges = co_await ListEdges(pacer, collider, near);
  const Box within = Grown(tile.box(), collider.body().slack());
  const Box around = Grown(tile.box(), Tiling(collider.snapshot(), collider.body()).Overhang(tile));
  TileEdges sifted;
  Outline outline;
  for (const Vertex* edge : edges) {
    if (!collider.IsSolid(*edge)) continue;
    for (const Stretch stretch : {kCorner, kLeftSide, kRightSide}) {
      outline.Clear();
      outline.Add(*edge, collider.body(), stretch);
      Outline exposed = Exposed(collider, outline, within, around);
      if (!exposed.empty()) sifted.exposed.push_back(std::move(exposed));
    }
    if (sifted.exposed.size() > kMostExposedStretches) co_return RegionBoundary();
    if (pacer.budget().OutOfTime()) co_await pacer.Pause();
  }
  co_return RegionBoundary{std::move(sifted)};
}

// Nothing for a crowded tile.
std::optional<std::vector<const Vertex*>> EdgesToLabel(Collider& collider,
                                                       const TileCostsData& tile) {
  std::size_t listed = 0;
  ForEachLeafIn(collider.snapshot().root(), tile.read,
                [&](const Leaf& leaf) { listed += leaf.edges.size(); });
  if (listed > kMostListedEdges || tile.portal_count() > kMostPortals) return std::nullopt;
  std::vector<const Vertex*> near;
  collider.EdgesIn(tile.read, near);
  std::erase_if(near, [&](const Vertex* edge) { return !collider.IsSolid(*edge); });
  if (near.size() > kMostEdges) return std::nullopt;
  return near;
}

}  // namespace

Task<RegionBoundary> FindBoundary(Pacer& pacer, Stepper stepper, const TileCostsData& tile,
                                  bool is_shared) {
  const std::optional<std::vector<const Vertex*>> near = EdgesToLabel(stepper.collider, tile);
  if (!near && is_shared) co_return RegionBoundary();
  if (!near) co_return co_await SiftEdges(pacer, stepper.collider, tile.slot->quad);

  std::vector<LabelledEdge> edges;
  Labeller labeller(stepper, tile, edges);
  co_await InChunks(pacer, near->size(), 1, [&](std::size_t i) { labeller.Add(*(*near)[i]); });
  if (is_shared) {
    // The labels hold for the smallest disc only: a larger one may touch an edge that this one does
    // not, and shut bottlenecks divide its regions. Such edges may border any region.
    for (LabelledEdge& edge : edges) {
      edge.stretches = kAllStretches;
      if (edge.regions == 0 || !tile.bottlenecks.shut().empty()) edge.regions = kAnyRegion;
    }
  } else {
    std::erase_if(edges, [](const LabelledEdge& edge) { return edge.regions == 0; });
    edges.shrink_to_fit();
  }
  co_return RegionBoundary{TileEdges{std::move(edges), {}}};
}

}  // namespace tusk::internal
