#include "hierarchy/search/cluster_builder.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>
#include <utility>

#include "core/waypoints/portals.h"
#include "hierarchy/search/portal_search.h"

namespace tusk::internal {
namespace {

constexpr double kPortalsPerClusterSide = 3;

using Place = GraphView::Place;

// The clusters of the level below that lie along one side of a border, with a union-find of which
// of their portals are connected.
class BorderStrip {
 public:
  void Add(const TileCosts& cluster) { clusters_.push_back(&cluster); }
  const std::vector<const TileCosts*>& clusters() const { return clusters_; }

  const TileCosts* Find(const Slot* slot) const {
    const auto found =
        std::find_if(clusters_.begin(), clusters_.end(),
                     [slot](const TileCosts* cluster) { return cluster->slot == slot; });
    return found == clusters_.end() ? nullptr : *found;
  }

  void Connect() {
    for (const TileCosts* cluster : clusters_) {
      for (std::size_t portal = 0; portal < cluster->portal_count(); ++portal) {
        const TileCosts* beyond = Find(cluster->BorderOf(portal).neighbour);
        if (beyond == nullptr) continue;
        const Key a = GroupOf({cluster, portal});
        const Key b = GroupOf({beyond, GraphView::Twin(*cluster, portal, *beyond).value_or(0)});
        if (a != b) leaders_[a] = b;
      }
    }
  }

  using Key = std::pair<const Slot*, std::size_t>;
  Key GroupOf(Place place) const {
    Key key{place.tile->slot, place.tile->portals[place.portal].region};
    for (auto leader = leaders_.find(key); leader != leaders_.end(); leader = leaders_.find(key))
      key = leader->second;
    return key;
  }

 private:
  std::vector<const TileCosts*> clusters_;
  absl::flat_hash_map<Key, Key> leaders_;
};

struct BorderSide {
  Slot* neighbour = nullptr;
  Segment line;
  BorderStrip inside;
  BorderStrip outside;
};

// Of the portals that link the same two groups, one is kept in each third of the border. So what is
// connected stays connected, and both clusters pick the same portals independently.
std::vector<Place> PickPortals(BorderSide& side) {
  side.inside.Connect();
  side.outside.Connect();
  struct Pick {
    Place place;
    double along;  // In parts of the border.
    double off_middle;
  };
  std::map<std::tuple<BorderStrip::Key, BorderStrip::Key, int>, Pick> picks;
  for (const TileCosts* cluster : side.inside.clusters()) {
    for (std::size_t portal = 0; portal < cluster->portal_count(); ++portal) {
      const TileCosts* beyond = side.outside.Find(cluster->BorderOf(portal).neighbour);
      if (beyond == nullptr) continue;
      const Place twin{beyond, GraphView::Twin(*cluster, portal, *beyond).value_or(0)};
      const double along = kPortalsPerClusterSide *
                           Distance(side.line.a, cluster->PortalAt(portal)) /
                           Distance(side.line.a, side.line.b);
      const Pick pick{{cluster, portal}, along, std::abs(along - std::floor(along) - 0.5)};
      Pick& kept = picks
                       .try_emplace({side.inside.GroupOf(pick.place), side.outside.GroupOf(twin),
                                     static_cast<int>(along)},
                                    pick)
                       .first->second;
      if (std::tie(pick.off_middle, pick.along) < std::tie(kept.off_middle, kept.along))
        kept = pick;
    }
  }
  std::vector<Pick> sorted;
  sorted.reserve(picks.size());
  for (const auto& [key, pick] : picks) sorted.push_back(pick);
  std::ranges::stable_sort(sorted, {}, &Pick::along);
  std::vector<Place> portals(sorted.size());
  std::transform(sorted.begin(), sorted.end(), portals.begin(),
                 [](const Pick& pick) { return pick.place; });
  return portals;
}

class ClusterBuilder {
 public:
  ClusterBuilder(GraphView& view, const Slot& slot, Level level)
      : view_(view), node_(view.NodeOf(slot)) {
    cluster_.slot = &view.graph()->SlotOf(slot.quad);
    cluster_.level = level;
    cluster_.read = kEmptyBox;
  }

  // The clusters below that the cluster is made from: its own, and those that touch it.
  std::vector<const Slot*> ListInputs() const {
    std::vector<const Slot*> inputs;
    const auto is_cluster = [this](const Node& node) {
      return view_.IsCluster(node, cluster_.level.Below());
    };
    const auto add = [&](const Node& cluster) { inputs.push_back(&view_.SlotOf(cluster)); };
    ForEachNodeIn(node_, kEverywhere, is_cluster, add);
    ForEachNeighbour(view_.tiling().root(), node_, is_cluster, add);
    return inputs;
  }

  void Take(const TileCosts& input) {
    inputs_.push_back(&input);
    cluster_.inputs = Mix(cluster_.inputs + input.slot->id, input.hash);
    cluster_.read = Union(cluster_.read, input.read);
    cluster_.on_grid = cluster_.on_grid || input.on_grid;
    cluster_.tags.insert(cluster_.tags.end(), input.tags.begin(), input.tags.end());
  }

  Task<const TileCosts*> Finish(Pacer& pacer) {
    std::sort(cluster_.tags.begin(), cluster_.tags.end());
    cluster_.tags.erase(std::unique(cluster_.tags.begin(), cluster_.tags.end()),
                        cluster_.tags.end());
    cluster_.rules = view_.rules().HashFor(cluster_.tags);
    std::optional<TileCostsData> former = view_.graph()->Former(
        *cluster_.slot, cluster_.level, view_.rules(), {}, view_.snapshot()->version());
    if (former && former->inputs == cluster_.inputs && former->tags == cluster_.tags)
      co_return &view_.Adopt(*std::move(former));

    view_.graph()->counters().clusters.fetch_add(1, std::memory_order_relaxed);
    ForEachNeighbour(
        view_.tiling().root(), node_,
        [this](const Node& node) { return view_.IsCluster(node, cluster_.level); },
        [this](const Node& neighbour) { AddBorder(view_.SlotOf(neighbour)); });
    AddLinks();
    cluster_.Allocate(cluster_.inner.size());
    Corridor inside;
    inside.Reset(cluster_.level);
    inside.Add(*cluster_.slot);
    PortalSearch search;
    for (std::size_t from = 0; from < sources_.size(); ++from) {
      if (pacer.budget().OutOfTime()) co_await pacer.Pause();
      if (!cluster_.RepeatsRow(from)) FindCosts(from, inside, search);
    }
    cluster_.Finish();
    co_return &view_.Adopt(std::move(cluster_));
  }

 private:
  bool IsInside(const Slot& cluster) const {
    return &cluster.Within(cluster_.level) == cluster_.slot;
  }

  void AddPortals(TileCosts::Border border, const std::vector<Place>& portals) {
    if (portals.empty()) return;
    border.first_portal = static_cast<std::uint16_t>(cluster_.inner.size());
    border.portal_count = static_cast<std::uint16_t>(portals.size());
    cluster_.borders.push_back(border);
    for (const Place& place : portals) {
      cluster_.inner.push_back({place.tile->slot, static_cast<std::uint32_t>(place.portal)});
      cluster_.sites.push_back(place.tile->PortalAt(place.portal));
      sources_.push_back(place);
    }
  }

  void AddBorder(Slot& neighbour) {
    BorderSide side{&neighbour, SharedBorder(node_.quad, neighbour.quad), {}, {}};
    for (const TileCosts* cluster : inputs_) {
      const Quad& quad = cluster->slot->quad;
      // It must lie along the border, not only touch an end of it.
      const Point nearest = NearestOnSegment(quad.center, side.line.a, side.line.b);
      const Point off{std::abs(nearest.x - quad.center.x), std::abs(nearest.y - quad.center.y)};
      const double hair = std::min(quad.half, Distance(side.line.a, side.line.b)) / 1024;
      if (std::max(off.x, off.y) > quad.half + hair || std::min(off.x, off.y) > quad.half - hair)
        continue;
      if (IsInside(*cluster->slot)) side.inside.Add(*cluster);
      if (&cluster->slot->Within(cluster_.level) == &neighbour) side.outside.Add(*cluster);
    }
    AddPortals({.neighbour = &neighbour}, PickPortals(side));
  }

  void AddLinks() {
    std::vector<std::pair<TileCosts::Border, Place>> links;
    for (const TileCosts* input : inputs_) {
      for (const TileCosts::Border& border : input->borders) {
        if (border.link_end != nullptr && IsInside(*input->slot) &&
            &view_.Beyond(border, cluster_.level) != cluster_.slot) {
          links.push_back({border, {input, border.first_portal}});
        }
      }
    }
    std::ranges::sort(links, LinkEndOrder, [](const auto& link) { return link.first.link_end; });
    for (const auto& [border, place] : links) AddPortals(border, {place});
  }

  void FindCosts(std::size_t from, const Corridor& inside, PortalSearch& search) {
    search.Begin(view_, {.level = cluster_.level.Below(), .corridor = &inside});
    // Handed over now, since they might be evicted before the search came to them.
    for (const TileCosts* cluster : inputs_) {
      if (IsInside(*cluster->slot)) search.Supply(*cluster);
    }
    search.Seed(*sources_[from].tile, sources_[from].portal);
    Budget unlimited;
    search.Run(unlimited);
    for (std::size_t to = 0; to < sources_.size(); ++to) {
      cluster_.costs[cluster_.RowIndex(from) * cluster_.stride + to] =
          search.CostAt(*cluster_.inner[to].slot, cluster_.inner[to].portal);
    }
  }

  GraphView& view_;
  const Node& node_;
  TileCostsData cluster_;
  std::vector<const TileCosts*> inputs_;
  std::vector<Place> sources_;  // By portal.
};

}  // namespace

Task<const TileCosts*> BuildCosts(Pacer& pacer, GraphView& view, const Slot& slot, Level level,
                                  std::size_t& allowance) {
  if (const TileCosts* known = view.Find(slot, level)) co_return known;
  if (allowance == 0) co_return nullptr;
  --allowance;
  pacer.budget().NoteSlowWork();
  if (pacer.budget().OutOfTime()) co_await pacer.Pause();
  while (level.index == 0) {
    if (const TileCosts* tile = view.TileWithin(slot, pacer.budget())) co_return tile;
    co_await pacer.Pause();
  }
  ClusterBuilder builder(view, slot, level);
  const std::vector<const Slot*> inputs = builder.ListInputs();
  for (const Slot* input : inputs) {
    const TileCosts* tile = co_await BuildCosts(pacer, view, *input, level.Below(), allowance);
    if (tile == nullptr) co_return nullptr;
    builder.Take(*tile);
  }
  co_return co_await builder.Finish(pacer);
}

}  // namespace tusk::internal
