#include "hierarchy/shore.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/edge_listing.h"
#include "core/exposure.h"
#include "core/pacing.h"
#include "hierarchy/survey.h"

namespace tusk::internal {
namespace {

// In the leaves that a tile reads, and among those in the box that it reads.
constexpr std::size_t kMostListedEdges = 4096;
constexpr std::size_t kMostEdges = 512;
constexpr std::size_t kMostGates = 96;
// A scan takes in all of a tile's list with no pause.
constexpr std::size_t kMostExposedEdges = 4096;

// Every exposed stretch of an edge's outline ends where the outline itself does, or where it meets
// another, or the tile's border. So it is enough to label those places.
class Labeller {
 public:
  Labeller(const Stepper& stepper, const SurveyData& tile, std::vector<LabelledEdge>& edges)
      : stepper_(stepper),
        tile_(tile),
        slack_(stepper.collider.hull().slack()),
        box_(Grown(tile.slot->quad.box(), slack_)),
        edges_(edges) {
    const auto [min, max] = tile.slot->quad.box();
    border_.segments = {
        {min, {max.x, min.y}}, {min, {min.x, max.y}}, {max, {max.x, min.y}}, {max, {min.x, max.y}}};
    for (std::size_t site = 0; site < tile.sites.size(); ++site) {
      const float* row = tile.Row(site);
      const auto gate = static_cast<std::size_t>(
          std::find_if(row, row + tile.gate_count(), [](float cost) { return cost != kNoWay; }) -
          row);
      if (gate < tile.gate_count())
        posts_.push_back({tile.WaypointAt(site), Shore::BitOf(tile.gates[gate].region)});
    }
    known_.fill({{kInfinity, kInfinity}, 0});
  }

  void Add(const Vertex& edge) {
    edges_.push_back({&edge, 0, 0});
    for (const Stretch stretch : {kCorner, kLeftSide, kRightSide}) {
      outline_.Clear();
      outline_.Add(edge, stepper_.collider.hull(), stretch);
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
  // A site that reaches a gate.
  struct Post {
    Waypoint site;
    std::uint64_t region;
  };
  struct Known {
    Point place;
    std::uint64_t region;
  };

  // The inner side of an edge is half of all outlines, and mostly needs no labels at all.
  bool IsInsideASolid(const Box& box) const {
    if (outline_.segments.size() != 1 || !outline_.arcs.empty() || !Contains(box_, box))
      return false;
    const Point a = outline_.segments[0].a;
    const Point b = outline_.segments[0].b;
    Collider& collider = stepper_.collider;
    if (!collider.IsBuried(a)) return false;
    const Point center = collider.hull().center();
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
    if (!Contains(tile_.slot->quad.box(), box)) Intersect(outline_, border_, places_);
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
      auto* known = std::find_if(known_.begin(), known_.end(), [&](const Known& other) {
        return Distance2(other.place, place) <= Square(slack_ / 64);
      });
      if (known == known_.end()) {
        known = &known_[next_known_++ % known_.size()];
        *known = {place, RegionAt(place)};
      }
      regions |= known->region;
    }
    places_.clear();
    return regions;
  }

  // None for a place that reaches no gate. Posts that served lately are tried first.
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
  const SurveyData& tile_;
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

// The stretches of an edge's outline that the body may touch from inside a tile.
unsigned ExposedStretches(Collider& collider, const Quad& tile, const Vertex& edge,
                          Outline& outline) {
  const Hull& hull = collider.hull();
  const Box within = Grown(tile.box(), hull.slack());
  const Box around = Grown(tile.box(), Tiling(collider.snapshot(), hull).Overhang(tile));
  unsigned stretches = 0;
  for (const Stretch stretch : {kCorner, kLeftSide, kRightSide}) {
    outline.Clear();
    outline.Add(edge, hull, stretch);
    if (MayBeExposed(collider, outline, within, around)) stretches |= stretch;
  }
  return stretches;
}

// In a crowded tile most edges are buried, and finding that out is most of a scan.
Task<Shore> SiftEdges(Pacer& pacer, Collider& collider, Quad tile) {
  const Box near = Grown(tile.box(), collider.hull().reach() + collider.hull().slack());
  const std::vector<const Vertex*> edges =
      co_await ListEdges(pacer, collider.snapshot().root(), near);
  std::vector<LabelledEdge> exposed;
  Outline outline;
  for (const Vertex* edge : edges) {
    if (pacer.budget().OutOfTime()) co_await pacer.Pause();
    const unsigned stretches =
        collider.IsSolid(*edge) ? ExposedStretches(collider, tile, *edge, outline) : 0;
    if (stretches != 0) exposed.push_back({edge, kAnyRegion, stretches});
    if (exposed.size() > kMostExposedEdges) co_return Shore();
  }
  exposed.shrink_to_fit();
  co_return Shore{TileEdges{false, std::move(exposed)}};
}

// Nothing for a crowded tile.
std::optional<std::vector<const Vertex*>> EdgesToLabel(Collider& collider, const SurveyData& tile) {
  std::size_t listed = 0;
  ForEachLeafIn(collider.snapshot().root(), tile.read,
                [&](const Leaf& leaf) { listed += leaf.edges.size(); });
  if (listed > kMostListedEdges || tile.gate_count() > kMostGates) return std::nullopt;
  std::vector<const Vertex*> near;
  collider.EdgesIn(tile.read, near);
  std::erase_if(near, [&](const Vertex* edge) { return !collider.IsSolid(*edge); });
  if (near.size() > kMostEdges) return std::nullopt;
  return near;
}

}  // namespace

Task<Shore> FindShore(Pacer& pacer, Stepper stepper, const SurveyData& tile, bool is_shared) {
  const std::optional<std::vector<const Vertex*>> near = EdgesToLabel(stepper.collider, tile);
  if (!near && is_shared) co_return Shore();
  if (!near) co_return co_await SiftEdges(pacer, stepper.collider, tile.slot->quad);

  std::vector<LabelledEdge> edges;
  Labeller labeller(stepper, tile, edges);
  co_await InChunks(pacer, near->size(), 1, [&](std::size_t i) { labeller.Add(*(*near)[i]); });
  if (is_shared) {
    // A larger disc meets the same edges farther out, and pinches part its regions where no
    // outlines meet. So nothing is ruled out for it that may be one of those.
    for (LabelledEdge& edge : edges) {
      edge.stretches = kAllStretches;
      if (edge.regions == 0 || !tile.shut.empty()) edge.regions = kAnyRegion;
    }
  } else {
    std::erase_if(edges, [](const LabelledEdge& edge) { return edge.regions == 0; });
    edges.shrink_to_fit();
  }
  co_return Shore{TileEdges{true, std::move(edges)}};
}

}  // namespace tusk::internal
