#include "hierarchy/graph/tile_builder.h"

#include <utility>

#include "core/base/pacing.h"
#include "core/collision/links.h"
#include "hierarchy/graph/site_graph.h"

namespace tusk::internal {
namespace {

// How many sites are given their way to a portal between looks at the clock.
constexpr std::size_t kLegsPerChunk = 256;

}  // namespace

TileBuilder::TileBuilder(TileGraph& graph, std::shared_ptr<const Snapshot> snapshot,
                         const Collider& like, const Node& tile, double radius)
    : graph_(graph),
      snapshot_(std::move(snapshot)),
      rules_(like.rules()),
      collider_(*snapshot_, graph_.body(), rules_, like.vector_sweeps()),
      terrain_(collider_),
      radius_(radius),
      task_(TileCosts(tile)) {
  survey_.slot = &graph_.SlotOf(tile.quad);
  survey_.read = Tiling(*snapshot_, graph_.body()).ReadBox(tile.quad);
}

bool TileBuilder::Serves(const Slot& slot, const Snapshot& snapshot, double radius) const {
  return &slot == survey_.slot && radius == radius_ && snapshot.version() >= snapshot_->version() &&
         !snapshot.ChangedSince(snapshot_->version(), survey_.read);
}

std::optional<TileCostsData> TileBuilder::Run(Budget budget) {
  if (!pacer_.Run(task_, budget)) return std::nullopt;
  task_.await_resume();
  return std::move(survey_);
}

Task<bool> TileBuilder::TileCosts(const Node& tile) {
  const SizeRange sizes{graph_.widest(), radius_};
  TakeSites(co_await FindSites(pacer_, collider_, terrain_, tile, sizes));
  if (survey_.portal_count() > 0) {
    SiteGraph steps({collider_, terrain_, survey_.shut}, survey_);
    const std::size_t count = survey_.sites.size();
    co_await InChunks(pacer_, count, 1, [&](std::size_t site) { steps.SweepFrom(site); });
    steps.Connect();
    co_await InChunks(pacer_, survey_.portal_count(), 1 + kLegsPerChunk / count,
                      [&](std::size_t portal) { steps.FindLegsTo(portal); });
  }
  survey_.Finish();
  co_return true;
}

void TileBuilder::TakeSites(TileSites sites) {
  survey_.tags = std::move(sites.tags);
  survey_.rules = rules_.HashFor(survey_.tags);
  survey_.shut = std::move(sites.shut);
  survey_.least_radius = sites.least_radius;
  survey_.greatest_radius = sites.greatest_radius;
  survey_.borders.reserve(sites.borders.size());
  for (const TileSites::Border& border : sites.borders) {
    const bool is_link = border.link_end != nullptr;
    survey_.borders.push_back(
        {is_link ? nullptr : &graph_.SlotOf(border.neighbour->quad), border.link_end,
         static_cast<std::uint16_t>(border.first_portal),
         static_cast<std::uint16_t>(border.portal_count),
         is_link ? static_cast<float>(LinkCost(*border.link_end->shape, rules_)) : 0});
  }
  survey_.sites.reserve(sites.portals.size() + sites.waypoints.size());
  survey_.sites.assign(sites.portals.begin(), sites.portals.end());
  survey_.tangents.reserve(sites.waypoints.size());
  for (const Waypoint& waypoint : sites.waypoints) {
    survey_.sites.push_back(waypoint.at);
    survey_.tangents.push_back(waypoint.tangents);
  }
  survey_.Allocate(sites.portals.size());
}

}  // namespace tusk::internal
