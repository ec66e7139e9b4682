#include "hierarchy/search/portal_search.h"

#include <algorithm>
#include <utility>

#include "core/base/prefetch.h"

namespace tusk::internal {

void PortalSearch::Begin(GraphView& view, const Plan& plan) {
  view_ = &view;
  plan_ = plan;
  limit_ = static_cast<float>(plan.limit * plan.weight);
  if (plan.landmarks != nullptr) plan.landmarks->FindBearing(*plan.goals, bearing_);
  if (plan.shortcuts != nullptr && !plan.shortcuts->has_entries()) plan_.shortcuts = nullptr;
  expanded_ = 0;
  missing_ = nullptr;
  astar_.Reset();
  astar_.BlockOf(astar_.AddBlock()).estimates.fill(0);  // The goal's.
  cluster_of_block_.assign(1, 0);
  cluster_of_slot_.Clear();
  clusters_.clear();
}

const PortalSearch::Cluster& PortalSearch::ClusterFor(const TileCosts& tile) {
  const std::uint32_t known = cluster_of_slot_.Get(*tile.slot);
  return known != SlotMap::kAbsent ? clusters_[known] : Open(tile);
}

void PortalSearch::Seed(const EndpointConnection& start) {
  OfferRow(kNoNode, ClusterFor(start.tile()), 0, start.costs());
}

void PortalSearch::Seed(const TileCosts& tile, std::size_t portal) {
  OfferRow(kNoNode, ClusterFor(tile), 0, tile.Row(portal));
}

Progress PortalSearch::Run(Budget& budget, std::size_t steps) {
  budget_ = &budget;
  pause_at_ = expanded_ + std::min(steps, ~expanded_);
  if (std::exchange(missing_, nullptr) != nullptr) {
    --expanded_;  // It was counted when it was put off.
    Expand(waiting_);
  }
  const Progress progress = astar_.Run(*this, budget);
  return missing_ != nullptr ? Progress::kPaused : progress;
}

const PortalSearch::Cluster* PortalSearch::Enter(const Slot& slot) {
  if (const std::uint32_t known = cluster_of_slot_.Get(slot); known != SlotMap::kAbsent)
    return &clusters_[known];
  if (plan_.corridor != nullptr && !plan_.corridor->Holds(slot)) return nullptr;
  if (plan_.landmarks != nullptr) plan_.landmarks->PrefetchFor(slot);
  const TileCosts* tile =
      plan_.level.index > 0 ? view_->Find(slot, plan_.level) : view_->TileWithin(slot, *budget_);
  if (tile != nullptr) return &Open(*tile);
  missing_ = &slot;
  return nullptr;
}

const PortalSearch::Cluster& PortalSearch::Open(const TileCosts& tile) {
  Prefetch<6>(tile.costs.data());
  Prefetch<2>(tile.borders.data());
  Prefetch(tile.portals.data());
  if (plan_.shortcuts != nullptr) Prefetch<4>(tile.sites.data());
  const auto index = static_cast<std::uint32_t>(clusters_.size());
  const auto first = static_cast<NodeId>(cluster_of_block_.size() * kRowLanes);
  cluster_of_slot_.Add(*tile.slot, index);
  for (std::size_t portal = 0; portal < tile.portal_count(); portal += kRowLanes) {
    SetEstimates(tile, portal, astar_.BlockOf(astar_.AddBlock()));
    cluster_of_block_.push_back(index);
  }
  for (const TileCosts::Border& border : tile.borders) Prefetch(border.neighbour);
  return clusters_.emplace_back(
      Cluster{&tile, plan_.goals != nullptr ? plan_.goals->For(tile) : nullptr, first});
}

void PortalSearch::SetEstimates(const TileCosts& tile, std::size_t first_portal,
                                RowBlock& block) const {
  if (plan_.landmarks != nullptr) {
    plan_.landmarks->Estimate(tile, first_portal, bearing_, static_cast<float>(plan_.weight),
                              block);
    return;
  }
  const std::size_t count = tile.portal_count() - first_portal;
  block.estimates.fill(kNoWay);
  for (std::size_t i = 0; i < std::min<std::size_t>(count, kRowLanes); ++i) {
    block.estimates[i] =
        plan_.heuristic == nullptr
            ? 0
            : static_cast<float>(plan_.weight *
                                 (*plan_.heuristic)(tile.PortalAt(first_portal + i)));
  }
}

void PortalSearch::OfferRow(NodeId from, const Cluster& cluster, float cost, const float* row) {
  astar_.OfferRow(from, cluster.first, cluster.tile->portal_count(), cost, row, limit_);
}

void PortalSearch::Expand(NodeId node) {
  ++expanded_;
  const TileCosts& from = *ClusterOf(node).tile;
  const std::size_t portal = node - ClusterOf(node).first;
  const TileCosts::Border& border = from.BorderOf(portal);
  if (!GraphView::MayCross(border, plan_.backward)) return;
  if (plan_.shortcuts != nullptr && Jump(node, from.PortalAt(portal))) return;
  const Cluster* beyond = Enter(view_->Beyond(border, plan_.level));
  if (beyond == nullptr) {
    waiting_ = node;
    return;
  }
  const TileCosts& tile = *beyond->tile;
  const std::optional<std::size_t> twin = GraphView::Twin(from, portal, tile);
  if (!twin) return;
  astar_.Close(beyond->first + static_cast<NodeId>(*twin));
  const float cost = astar_.CostOf(node) + border.link_cost;
  if (beyond->goal != nullptr)
    OfferGoal({.goal = beyond->goal, .entry = *twin}, node, cost + beyond->goal->costs()[*twin]);
  if (!plan_.backward) {
    OfferRow(node, *beyond, cost, tile.Row(*twin));
    return;
  }
  // One-way links inside a cluster make its costs differ by direction.
  column_.resize(tile.stride + kRowLanes, kNoWay);
  for (std::size_t i = 0; i < tile.portal_count(); ++i) column_[i] = tile.Row(i)[*twin];
  OfferRow(node, *beyond, cost, column_.data());
}

void PortalSearch::OfferGoal(const Finish& finish, NodeId from, float cost) {
  if (cost >= std::min(static_cast<float>(plan_.limit), astar_.CostOf(kGoal))) return;
  finish_ = finish;
  astar_.Offer(from, kGoal, cost);
}

// Returns true if no ordinary step from this portal can do better.
bool PortalSearch::Jump(NodeId from, Point portal) {
  const std::optional<ShortcutUse::Jump> jump =
      plan_.shortcuts->From(portal, astar_.CostOf(kGoal) - astar_.CostOf(from));
  if (!jump) return false;
  const float cost = astar_.CostOf(from) + static_cast<float>(jump->cost);
  const bool to_point = plan_.shortcuts->to_point();
  if (to_point) OfferGoal({.jump = jump}, from, cost);
  // The shortcut's exit portal may be gone, if its tile has been built again.
  for (std::size_t i = 0; !to_point && i < plan_.goals->size(); ++i) {
    const EndpointConnection& goal = (*plan_.goals)[i];
    for (std::size_t entry = 0; entry < goal.tile().portal_count(); ++entry) {
      if (goal.tile().PortalAt(entry) == jump->shortcut().exit)
        OfferGoal({jump, &goal, entry}, from, cost + goal.costs()[entry]);
    }
  }
  return astar_.CostOf(kGoal) <= astar_.expanding();
}

float PortalSearch::CostAt(const Slot& slot, std::size_t portal) const {
  const std::uint32_t cluster = cluster_of_slot_.Get(slot);
  return cluster == SlotMap::kAbsent
             ? kNoWay
             : astar_.CostOf(clusters_[cluster].first + static_cast<NodeId>(portal));
}

Box PortalSearch::EnteredBox() const {
  Box box = kEmptyBox;
  for (const Cluster& cluster : clusters_) box = Union(box, cluster.tile->box());
  return box;
}

void PortalSearch::AddVisited(std::vector<Point>& points) const {
  for (const Cluster& cluster : clusters_) {
    for (NodeId portal = 0; portal < cluster.tile->portal_count(); ++portal) {
      if (astar_.IsClosed(cluster.first + portal)) points.push_back(cluster.tile->PortalAt(portal));
    }
  }
}

void PortalSearch::TraceNodes() {
  astar_.Trace(astar_.reached() == kGoal ? astar_.ParentOf(kGoal) : astar_.most_promising(),
               nodes_);
}

GraphView::Place PortalSearch::Across(NodeId node) {
  const TileCosts& from = *ClusterOf(node).tile;
  const std::size_t portal = node - ClusterOf(node).first;
  const Slot& slot = view_->Beyond(from.BorderOf(portal), plan_.level);
  const TileCosts& beyond = *clusters_[cluster_of_slot_.Get(slot)].tile;
  return {&beyond, GraphView::Twin(from, portal, beyond).value_or(0)};
}

void PortalSearch::AddClusters(Corridor& corridor) {
  TraceNodes();
  for (const NodeId node : nodes_) corridor.Add(*ClusterOf(node).tile->slot);
}

void PortalSearch::Trace(const EndpointConnection& start, RawPath& raw_path) {
  TraceNodes();
  raw_path.Clear();
  if (nodes_.empty()) return;
  for (const NodeId node : nodes_) {
    const Cluster& cluster = ClusterOf(node);
    Prefetch<4>(cluster.tile->next_sites.data());
    Prefetch<8>(cluster.tile->sites.data());
  }
  start.AppendWay(nodes_[0] - ClusterOf(nodes_[0]).first, raw_path.points);
  const auto pass = [&](NodeId node) {
    raw_path.PassPortal(ClusterOf(node).tile->slot->quad.center, astar_.CostOf(node));
  };
  const auto cross = [&](NodeId node) {
    const GraphView::Place place = Across(node);
    const TileCosts& tile = *place.tile;
    if (tile.BorderOf(place.portal).link_end != nullptr)
      raw_path.LinkTo(tile.PortalAt(place.portal));
    return place;
  };
  for (std::size_t i = 0; i + 1 < nodes_.size(); ++i) {
    pass(nodes_[i]);
    const auto [tile, entry] = cross(nodes_[i]);
    tile->AppendLeg(entry, nodes_[i + 1] - ClusterOf(nodes_[i + 1]).first, raw_path.points);
  }
  if (astar_.reached() != kGoal) return;
  pass(nodes_.back());
  if (finish_.jump) {
    plan_.shortcuts->Take(*finish_.jump, raw_path);
  } else {
    cross(nodes_.back());
  }
  raw_path.cost = astar_.CostOf(kGoal) + raw_path.discount;
  if (finish_.goal == nullptr) return;
  if (finish_.jump) {
    raw_path.PassPortal(finish_.jump->shortcut().exit_tile,
                        astar_.CostOf(kGoal) - finish_.goal->costs()[finish_.entry]);
  }
  way_.clear();
  finish_.goal->AppendWay(finish_.entry, way_);
  raw_path.points.insert(raw_path.points.end(), way_.rbegin() + 1, way_.rend());
}

}  // namespace tusk::internal
