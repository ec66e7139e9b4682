#include "hierarchy/graph/site_graph.h"

#include <numeric>

namespace tusk::internal {

SiteGraph::SiteGraph(const Stepper& stepper, TileCostsData& survey)
    : stepper_(stepper), survey_(survey), first_step_(survey.sites.size() + 1, 0) {
  pairs_.reserve(8 * survey.sites.size());
  fan_.Aim(stepper, survey.slot->quad.box());
}

void SiteGraph::SweepFrom(std::size_t site) {
  const std::span<const Point> sites = survey_.sites;
  const Waypoint from = survey_.WaypointAt(site);
  const double slack = stepper_.collider.body().slack();
  // Which sites pass is hard to predict, so they are listed without branching.
  chosen_.resize(sites.size());
  std::size_t count = 0;
  for (std::size_t to = site + 1; to < sites.size(); ++to) {
    chosen_[count] = static_cast<std::uint32_t>(to);
    count += static_cast<std::size_t>(MayStep(from, survey_.WaypointAt(to), slack));
  }
  chosen_.resize(count);
  fan_.KeepClear(stepper_, from.at, sites, chosen_);
  for (const NodeId to : chosen_) {
    const auto cost = static_cast<float>(stepper_.terrain.Cost(from.at, sites[to]));
    pairs_.push_back({static_cast<NodeId>(site), {to, cost}});
    ++first_step_[to];
  }
  first_step_[site] += chosen_.size();
}

void SiteGraph::Connect() {
  std::partial_sum(first_step_.begin(), first_step_.end(), first_step_.begin());
  steps_.resize(2 * pairs_.size());
  for (const auto& [from, step] : pairs_) {
    steps_[--first_step_[from]] = step;
    steps_[--first_step_[step.to]] = {from, step.cost};
  }
}

void SiteGraph::FindLegsTo(std::size_t portal) {
  astar_.Reset();
  astar_.AddNodes(survey_.sites.size());
  astar_.Offer(kNoNode, static_cast<NodeId>(portal), 0, 0);
  Budget unlimited;
  astar_.Run(*this, unlimited);
  for (NodeId site = 0; site < survey_.sites.size(); ++site) {
    survey_.SetLeg(site, portal, astar_.CostOf(site),
                   static_cast<std::uint16_t>(astar_.ParentOf(site)));
  }
}

void SiteGraph::Expand(NodeId site) {
  const float cost = astar_.CostOf(site);
  for (std::size_t i = first_step_[site]; i < first_step_[site + 1]; ++i)
    astar_.Offer(site, steps_[i].to, cost + steps_[i].cost, 0);
}

}  // namespace tusk::internal
