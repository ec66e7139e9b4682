#include "hierarchy/search/detour_filter.h"

#include <algorithm>

#include "core/search/finder.h"

namespace tusk::internal {
namespace {

// By how much portals may stretch the shortest path more than the one that was found: a share of
// its cost, and a share of the side of the largest tile that it may cross.
constexpr double kStretch = 0.12;
constexpr double kStretchPerSide = 0.3;
constexpr double kFloodLimit = 1.2;
// The search that follows is quadratic in them.
constexpr std::size_t kMostCandidates = 2048;

}  // namespace

Task<bool> DetourFilter::List(Trip trip, Sites& sites) {
  double limit = trip.cost * kFloodLimit + 2 * trip.from.tile().slot->quad.half;
  forward_.Begin(trip.view, {.heuristic = &trip.heuristic, .limit = limit});
  forward_.Seed(trip.from);
  co_await RunToEnd(trip.pacer, forward_);
  tiles_.clear();
  reached_.Reset({});
  forward_.ForEachOpened([&](const TileCosts& tile) {
    tiles_.push_back(&tile);
    reached_.Add(*tile.slot);
  });
  backward_.Begin(trip.view, {.corridor = &reached_, .backward = true, .limit = limit});
  co_await InChunks(trip.pacer, tiles_.size(), 64, [&](std::size_t i) {
    if (const EndpointConnection* goal = trip.to.For(*tiles_[i])) backward_.Seed(*goal);
  });
  co_await RunToEnd(trip.pacer, backward_);
  double half = 0;
  for (const TileCosts* tile : tiles_) {
    for (std::size_t portal = 0; portal < tile->portal_count() && tile->slot->quad.half > half;
         ++portal) {
      if (forward_.CostAt(*tile->slot, portal) + backward_.CostAt(*tile->slot, portal) < limit)
        half = tile->slot->quad.half;
    }
  }
  const double stretch = trip.cost * kStretch + 2 * half * kStretchPerSide;
  limit = std::min(limit, trip.cost + stretch);
  candidates_.clear();
  co_await InChunks(trip.pacer, tiles_.size(), 16, [&](std::size_t i) {
    AddFrom(trip, *tiles_[i], static_cast<float>(limit), static_cast<float>(stretch), sites);
  });
  if (candidates_.size() > kMostCandidates) {
    std::ranges::stable_sort(candidates_, {}, &Candidate::cost);
    candidates_.resize(kMostCandidates);
  }
  for (const Candidate& candidate : candidates_) sites.waypoints.push_back(candidate.waypoint);
  co_return true;
}

void DetourFilter::AddFrom(const Trip& trip, const TileCosts& tile, float limit, float stretch,
                           Sites& sites) {
  from_start_.clear();
  to_goal_.clear();
  // A search knows the cost of leaving by a portal, so that of coming in is found at its twin.
  for (std::size_t portal = 0; portal < tile.portal_count(); ++portal) {
    const TileCosts::Border& border = tile.BorderOf(portal);
    const Slot& slot = trip.view.Beyond(border, {});
    const TileCosts* beyond = reached_.Holds(slot) ? trip.view.Find(slot, {}) : nullptr;
    const std::optional<std::size_t> twin =
        beyond != nullptr ? GraphView::Twin(tile, portal, *beyond) : std::nullopt;
    if (!twin) continue;
    const float in = forward_.CostAt(slot, *twin) + border.link_cost;
    const float out = backward_.CostAt(slot, *twin) + border.link_cost;
    if (in < limit) from_start_.push_back({portal, in});
    if (out < limit) to_goal_.push_back({portal, out});
  }
  // Within the tile of an end, the straight line stands in for the way to it.
  const bool has_start = tile.slot == trip.from.tile().slot;
  const bool has_goal = trip.to.For(tile) != nullptr;
  bool is_used = false;
  for (std::size_t site = 0; site < tile.sites.size(); ++site) {
    const Point at = tile.sites[site];
    const Vertex* link_end = site < tile.portal_count() ? tile.BorderOf(site).link_end : nullptr;
    const auto least = [&](const std::vector<Entry>& entries, double straight) {
      auto cost = static_cast<float>(straight);
      for (const Entry& entry : entries)
        cost = std::min(cost, entry.cost + tile.Row(site)[entry.portal]);
      return cost;
    };
    const float rest = least(to_goal_, has_goal ? trip.heuristic(at) : kInfinity);
    const float cost =
        least(from_start_, has_start ? trip.heuristic.Walk(trip.start, at) : kInfinity) + rest;
    if (cost > limit) continue;
    is_used = true;
    if (link_end != nullptr) sites.link_ends.push_back({at, link_end});
    if (site >= tile.portal_count())
      candidates_.push_back({cost,
                             {at, tile.WaypointAt(site).tangents,
                              rest - stretch - static_cast<float>(kStretch / 4) * rest}});
  }
  if (is_used) std::ranges::copy(tile.bottlenecks.shut(), std::back_inserter(sites.shut));
}

}  // namespace tusk::internal
