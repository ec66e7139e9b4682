#include "hierarchy/graph/tile_builder.h"

#include <utility>

#include "core/base/task.h"
#include "core/collision/links.h"
#include "hierarchy/graph/site_graph.h"

namespace tusk::internal {
namespace {

// How many sites are given their way to a portal between looks at the clock.
constexpr std::size_t kLegsPerChunk = 256;
constexpr std::size_t kPricedStepsPerChunk = 16;

}  // namespace

TileBuilder::TileBuilder(TileGraph& graph, std::shared_ptr<const Snapshot> snapshot,
                         const Collider& like, const Node& tile, SharedRadius radius)
    : graph_(graph),
      snapshot_(std::move(snapshot)),
      rules_(like.rules()),
      collider_(*snapshot_, graph_.body(), rules_, like.vector_sweeps()),
      terrain_(collider_),
      radius_(radius),
      task_(Build(tile)) {
  tile_.slot = &graph_.SlotOf(tile.quad);
  tile_.read = Tiling(*snapshot_, graph_.body()).ReadBox(tile.quad);
}

bool TileBuilder::Serves(const Slot& slot, const Snapshot& snapshot, SharedRadius radius) const {
  return &slot == tile_.slot && radius == radius_ && snapshot.version() >= snapshot_->version() &&
         !snapshot.ChangedSince(snapshot_->version(), tile_.read) &&
         !snapshot.RepricedSince(snapshot_->version(), tile_.read, &rules_);
}

std::optional<TileCostsData> TileBuilder::Run(Budget budget) {
  if (!pacer_.Run(task_, budget)) return std::nullopt;
  task_.await_resume();
  return std::move(tile_);
}

Task<bool> TileBuilder::Build(const Node& node) {
  std::optional<TileCostsData> former =
      graph_.Former(*tile_.slot, {}, rules_, radius_, snapshot_->version());
  const bool is_repricing = former.has_value();
  TileSites sites;
  if (is_repricing) {
    tile_ = *std::move(former);
  } else {
    sites = co_await FindSites(pacer_, collider_, terrain_, node, radius_);
    TakeSites(sites);
  }
  if (tile_.portal_count() > 0) {
    SiteGraph steps({collider_, terrain_, tile_.bottlenecks.shut()}, tile_);
    const std::size_t count = tile_.sites.size();
    if (!is_repricing) {
      steps.SetLattice(sites.lattice_size, sites.lattice_spacing);
      co_await InChunks(pacer_, count, 1, [&](std::size_t site) { steps.SweepFrom(site); });
    }
    co_await InChunks(
        pacer_, tile_.steps.size(), terrain_.is_plain() ? kLegsPerChunk : kPricedStepsPerChunk,
        [&](std::size_t i) { steps.Price(tile_.steps[i].first, tile_.steps[i].second); });
    if (!tile_.on_grid) tile_.steps.clear();
    tile_.steps.shrink_to_fit();
    steps.Connect();
    co_await InChunks(pacer_, tile_.portal_count(), 1 + kLegsPerChunk / count,
                      [&](std::size_t portal) { steps.FindLegsTo(portal); });
  }
  tile_.Finish();
  co_return true;
}

void TileBuilder::TakeSites(TileSites& sites) {
  tile_.on_grid = terrain_.CellSizeIn(tile_.read) < kInfinity;
  tile_.tags = std::move(sites.tags);
  tile_.rules = rules_.HashFor(tile_.tags);
  tile_.bottlenecks = std::move(sites.bottlenecks);
  tile_.borders.reserve(sites.borders.size());
  for (const TileSites::Border& border : sites.borders) {
    const bool is_link = border.link_end != nullptr;
    tile_.borders.push_back(
        {is_link ? nullptr : &graph_.SlotOf(border.neighbour->quad), border.link_end,
         static_cast<std::uint16_t>(border.first_portal),
         static_cast<std::uint16_t>(border.portal_count),
         is_link ? static_cast<float>(LinkCost(*border.link_end->shape, rules_)) : 0});
  }
  tile_.sites.reserve(sites.portals.size() + sites.waypoints.size());
  tile_.sites.assign(sites.portals.begin(), sites.portals.end());
  tile_.tangents.reserve(sites.waypoints.size());
  for (const Waypoint& waypoint : sites.waypoints) {
    tile_.sites.push_back(waypoint.at);
    tile_.tangents.push_back(waypoint.tangents);
  }
  tile_.Allocate(sites.portals.size());
}

}  // namespace tusk::internal
