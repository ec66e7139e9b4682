#include "core/waypoints/tile_sites.h"

#include <algorithm>

#include "core/base/task.h"
#include "core/collision/collider.h"
#include "core/collision/links.h"
#include "core/waypoints/corner_waypoints.h"
#include "core/waypoints/portals.h"

namespace tusk::internal {
namespace {

// How much is done between looks at the clock. What sweeps goes one at a time, since in a crowded
// place a sweep takes a thousand times as long as usual.
constexpr std::size_t kEdgesPerChunk = 32;
constexpr std::size_t kSpansPerChunk = 1024;

class SiteFinder {
 public:
  SiteFinder(Pacer& pacer, Collider& collider, Terrain& terrain, const Node& tile)
      : pacer_(pacer),
        collider_(collider),
        terrain_(terrain),
        tiling_(collider.snapshot(), collider.body()),
        tile_(tile),
        read_(tiling_.ReadBox(tile.quad)),
        listed_(Intersection(read_, collider.snapshot().bounds())) {}

  Task<TileSites> Find(SharedRadius radius) {
    if (tile_.is_leaf && Contains(Grown(tile_.quad.box(), tile_.quad.margin()), read_)) {
      collider_.EdgesIn(read_, edges_);
    } else {
      edges_ = co_await ListEdges(pacer_, collider_, read_);
    }
    solid_edges_.reserve(edges_.size());
    co_await InChunks(pacer_, edges_.size(), kEdgesPerChunk,
                      [this](std::size_t i) { Sort(*edges_[i]); });
    for (const CollisionShape* shape : collider_.Covering(tile_.quad.center)) AddTags(*shape);
    std::ranges::sort(link_ends_, LinkEndOrder);
    co_await InChunks(pacer_, link_ends_.size(), kEdgesPerChunk,
                      [&](std::size_t i) { AddLinkEnd(*link_ends_[i], radius); });
    if (radius.is_shared()) {
      co_await InChunks(pacer_, edges_.size(), 1, [&](std::size_t i) {
        sites_.bottlenecks.AddFrom(collider_, *edges_[i], tile_.quad.box(), radius);
      });
    }

    std::vector<const Node*> neighbours;
    ForEachNeighbour(
        tiling_.root(), tile_, [this](const Node& node) { return tiling_.IsTile(node); },
        [&](const Node& neighbour) { neighbours.push_back(&neighbour); });
    for (const Node* neighbour : neighbours) co_await AddBorder(*neighbour);
    for (const auto& [end, stand] : stands_) {
      sites_.borders.push_back({nullptr, end, portal_count(), 1});
      sites_.portals.push_back(stand);
    }

    const Stepper stepper{collider_, terrain_, sites_.bottlenecks.shut()};
    CornerWaypoints cover(stepper, tiling_, tile_.quad, sites_.waypoints);
    co_await InChunks(pacer_, corners_.plain.size(), 1,
                      [&](std::size_t i) { cover.Add(*corners_.plain[i]); });
    cover.Untangle();
    for (const CoarseCorner& corner : corners_.coarse) {
      cover.Add(corner);
      if (pacer_.budget().OutOfTime()) co_await pacer_.Pause();
    }
    if (terrain_.IsPricedIn(read_)) {
      co_await AddAreaWaypoints(pacer_, stepper, tiling_, tile_.quad, edges_, sites_.waypoints);
      const std::size_t before = sites_.waypoints.size();
      sites_.lattice_spacing = AddLatticeWaypoints(stepper, tile_.quad, sites_.waypoints);
      sites_.lattice_size = sites_.waypoints.size() - before;
    }
    co_return std::move(sites_);
  }

 private:
  void Sort(const Vertex& edge) {
    AddTags(*edge.shape);
    if (edge.shape->role() == Role::kLink) link_ends_.push_back(&edge);
    if (!collider_.IsSolid(edge)) return;
    solid_edges_.push_back(&edge);
    AddCorners(collider_, edge, listed_, corners_);
  }

  void AddTags(const CollisionShape& shape) {
    for (const Tag tag : shape.tags()) {
      const auto place = std::lower_bound(sites_.tags.begin(), sites_.tags.end(), tag);
      if (place == sites_.tags.end() || *place != tag) sites_.tags.insert(place, tag);
    }
  }

  std::uint32_t portal_count() const { return static_cast<std::uint32_t>(sites_.portals.size()); }

  Task<bool> AddBorder(const Node& neighbour) {
    BorderPortals border({collider_, terrain_, sites_.bottlenecks.shut()},
                         SharedBorder(tile_.quad, neighbour.quad));
    co_await InChunks(pacer_, solid_edges_.size(), kSpansPerChunk,
                      [&](std::size_t i) { border.Block(*solid_edges_[i]); });
    // At those that are open too, so that all discs of the class have the same portals.
    for (const Segment& line : sites_.bottlenecks.shut()) border.Cut(line);
    for (const Segment& line : sites_.bottlenecks.open()) border.Cut(line);
    const std::uint32_t first = portal_count();
    border.AppendTo(sites_.portals);
    if (portal_count() > first)
      sites_.borders.push_back({&neighbour, nullptr, first, portal_count() - first});
    co_return true;
  }

  void AddLinkEnd(const Vertex& end, SharedRadius radius) {
    if (&tiling_.TileAt(end.at) != &tile_ || LinkCost(*end.shape, collider_.rules()) == kInfinity)
      return;
    if (!stands_.empty() && stands_.back().first->at == end.at) {
      stands_.emplace_back(&end, stands_.back().second);
    } else if (const std::optional<Point> stand = StandAt(collider_, end)) {
      stands_.emplace_back(&end, *stand);
      if (radius.is_shared()) sites_.bottlenecks.AddRound(collider_, *stand, radius);
    }
  }

  Pacer& pacer_;
  Collider& collider_;
  Terrain& terrain_;
  Tiling tiling_;
  const Node& tile_;
  Box read_;
  Box listed_;  // The tree lists no edge beyond its root, which is larger than the bounds.
  std::vector<const Vertex*> edges_;
  std::vector<const Vertex*> solid_edges_;
  std::vector<const Vertex*> link_ends_;
  std::vector<std::pair<const Vertex*, Point>> stands_;  // For those that can be used.
  Corners corners_;
  TileSites sites_;
};

}  // namespace

Task<TileSites> FindSites(Pacer& pacer, Collider& collider, Terrain& terrain, const Node& tile,
                          SharedRadius radius) {
  SiteFinder finder(pacer, collider, terrain, tile);
  co_return co_await finder.Find(radius);
}

}  // namespace tusk::internal
