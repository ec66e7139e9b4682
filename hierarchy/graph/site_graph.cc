#include "hierarchy/graph/site_graph.h"

#include <numeric>

namespace tusk::internal {

SiteGraph::SiteGraph(const Stepper& stepper, TileCostsData& tile)
    : stepper_(stepper),
      tile_(tile),
      first_of_lattice_(tile.sites.size()),
      first_step_(tile.sites.size() + 1, 0) {
  pairs_.reserve(8 * tile.sites.size());
  tile.steps.reserve(8 * tile.sites.size());
  fan_.Aim(stepper, tile.box());
}

void SiteGraph::SetLattice(std::size_t size, double spacing) {
  first_of_lattice_ -= size;
  lattice_reach_ = 2.3 * spacing;  // As far as a knight's move.
}

void SiteGraph::SweepFrom(std::size_t site) {
  if (tile_.RepeatsRow(site)) return;
  const std::span<const Point> sites = tile_.sites;
  const Waypoint from = tile_.WaypointAt(site);
  const double slack = stepper_.collider.body().slack();
  // Which sites pass is hard to predict, so they are listed without branching.
  chosen_.resize(sites.size());
  std::size_t count = 0;
  for (std::size_t to = site + 1; to < sites.size(); ++to) {
    chosen_[count] = static_cast<std::uint32_t>(to);
    count += static_cast<std::size_t>(MayStep(from, tile_.WaypointAt(to), slack));
  }
  chosen_.resize(count);
  if (first_of_lattice_ < sites.size() || !tile_.row_indices.empty()) {
    std::erase_if(chosen_, [&](std::uint32_t to) {
      return tile_.RepeatsRow(to) ||
             (to >= first_of_lattice_ && Distance2(from.at, sites[to]) > Square(lattice_reach_));
    });
  }
  fan_.KeepClear(stepper_, from.at, sites, chosen_);
  for (const NodeId to : chosen_) tile_.steps.emplace_back(site, to);
}

void SiteGraph::Price(NodeId from, NodeId to) {
  const double cost = stepper_.terrain.Cost(tile_.sites[from], tile_.sites[to]);
  pairs_.push_back({from, {to, static_cast<float>(cost)}});
  ++first_step_[from];
  ++first_step_[to];
}

void SiteGraph::Connect() {
  for (NodeId site = 0; site < tile_.sites.size(); ++site) {
    if (!tile_.RepeatsRow(site)) distinct_.push_back(site);
  }
  std::partial_sum(first_step_.begin(), first_step_.end(), first_step_.begin());
  steps_.resize(2 * pairs_.size());
  for (const auto& [from, step] : pairs_) {
    steps_[--first_step_[from]] = step;
    steps_[--first_step_[step.to]] = {from, step.cost};
  }
}

void SiteGraph::FindLegsTo(std::size_t portal) {
  if (!tile_.RepeatsRow(portal)) {
    astar_.Reset();
    astar_.AddNodes(tile_.sites.size());
    astar_.Offer(kNoNode, static_cast<NodeId>(portal), 0, 0);
    Budget unlimited;
    astar_.Run(*this, unlimited);
  }
  for (const NodeId site : distinct_) {
    tile_.SetLeg(site, portal, astar_.CostOf(site),
                 static_cast<std::uint16_t>(astar_.ParentOf(site)));
  }
}

void SiteGraph::Expand(NodeId site) {
  const float cost = astar_.CostOf(site);
  for (std::size_t i = first_step_[site]; i < first_step_[site + 1]; ++i)
    astar_.Offer(site, steps_[i].to, cost + steps_[i].cost, 0);
}

}  // namespace tusk::internal
