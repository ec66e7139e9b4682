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

const PortalSearch::Cluster& PortalSearch::ClusterFor(const TileCosts& survey) {
  const std::uint32_t known = cluster_of_slot_.Get(*survey.slot);
  return known != SlotMap::kAbsent ? clusters_[known] : Open(survey);
}

void PortalSearch::Seed(const EndpointConnection& start) {
  OfferRow(kNoNode, ClusterFor(start.survey()), 0, start.costs());
}

void PortalSearch::Seed(const TileCosts& survey, std::size_t portal) {
  OfferRow(kNoNode, ClusterFor(survey), 0, survey.Row(portal));
}

Progress PortalSearch::Run(Budget& budget, std::size_t steps) {
  budget_ = &budget;
  pause_at_ = expanded_ + std::min(steps, ~expanded_);
  if (std::exchange(missing_, nullptr) != nullptr) Expand(waiting_);
  const Progress progress = astar_.Run(*this, budget);
  return missing_ != nullptr ? Progress::kPaused : progress;
}

const PortalSearch::Cluster* PortalSearch::Enter(const Slot& slot) {
  if (const std::uint32_t known = cluster_of_slot_.Get(slot); known != SlotMap::kAbsent)
    return &clusters_[known];
  if (plan_.corridor != nullptr && !plan_.corridor->Holds(slot)) return nullptr;
  if (plan_.landmarks != nullptr) plan_.landmarks->PrefetchFor(slot);
  const TileCosts* survey =
      plan_.level.index > 0 ? view_->Find(slot, plan_.level) : view_->TileWithin(slot, *budget_);
  if (survey != nullptr) return &Open(*survey);
  missing_ = &slot;
  return nullptr;
}

const PortalSearch::Cluster& PortalSearch::Open(const TileCosts& survey) {
  Prefetch<6>(survey.costs.data());
  Prefetch<2>(survey.borders.data());
  Prefetch(survey.portals.data());
  if (plan_.shortcuts != nullptr) Prefetch<4>(survey.sites.data());
  const auto index = static_cast<std::uint32_t>(clusters_.size());
  const auto first = static_cast<NodeId>(cluster_of_block_.size() * kRowLanes);
  cluster_of_slot_.Add(*survey.slot, index);
  for (std::size_t portal = 0; portal < survey.portal_count(); portal += kRowLanes) {
    SetEstimates(survey, portal, astar_.BlockOf(astar_.AddBlock()));
    cluster_of_block_.push_back(index);
  }
  for (const TileCosts::Border& border : survey.borders) Prefetch(border.neighbour);
  return clusters_.emplace_back(
      Cluster{&survey, plan_.goals != nullptr ? plan_.goals->For(survey) : nullptr, first});
}

void PortalSearch::SetEstimates(const TileCosts& survey, std::size_t first_portal,
                                RowBlock& block) const {
  if (plan_.landmarks != nullptr) {
    plan_.landmarks->Heuristic(survey, first_portal, bearing_, static_cast<float>(plan_.weight),
                               block);
    return;
  }
  const std::size_t count = survey.portal_count() - first_portal;
  block.estimates.fill(kNoWay);
  for (std::size_t i = 0; i < std::min<std::size_t>(count, kRowLanes); ++i) {
    block.estimates[i] =
        plan_.heuristic == nullptr
            ? 0
            : static_cast<float>(plan_.weight *
                                 (*plan_.heuristic)(survey.PortalAt(first_portal + i)));
  }
}

void PortalSearch::OfferRow(NodeId from, const Cluster& cluster, float cost, const float* row) {
  astar_.OfferRow(from, cluster.first, cluster.survey->portal_count(), cost, row, limit_);
}

void PortalSearch::Expand(NodeId node) {
  ++expanded_;
  const TileCosts& from = *ClusterOf(node).survey;
  const std::size_t portal = node - ClusterOf(node).first;
  const TileCosts::Border& border = from.borders[from.portals[portal].border];
  if (!GraphView::MayCross(border, plan_.backward)) return;
  if (plan_.shortcuts != nullptr && Jump(node, from.PortalAt(portal))) return;
  const Cluster* beyond = Enter(view_->Beyond(border, plan_.level));
  if (beyond == nullptr) {
    waiting_ = node;
    return;
  }
  const TileCosts& survey = *beyond->survey;
  const std::optional<std::size_t> twin = GraphView::Twin(from, portal, survey);
  if (!twin) return;
  astar_.Close(beyond->first + static_cast<NodeId>(*twin));
  const float cost = astar_.CostOf(node) + border.link_cost;
  if (beyond->goal != nullptr)
    OfferGoal({.goal = beyond->goal, .entry = *twin}, node, cost + beyond->goal->costs()[*twin]);
  if (!plan_.backward) {
    OfferRow(node, *beyond, cost, survey.Row(*twin));
    return;
  }
  // One-way links inside a cluster make its costs differ by direction.
  column_.resize(survey.stride + kRowLanes, kNoWay);
  for (std::size_t i = 0; i < survey.portal_count(); ++i) column_[i] = survey.Row(i)[*twin];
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
  // The goal may be gone, if its tile has been surveyed again.
  for (std::size_t i = 0; !to_point && i < plan_.goals->size(); ++i) {
    const EndpointConnection& goal = (*plan_.goals)[i];
    for (std::size_t entry = 0; entry < goal.survey().portal_count(); ++entry) {
      if (goal.survey().PortalAt(entry) == jump->shortcut().exit)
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
  for (const Cluster& cluster : clusters_) box = Union(box, cluster.survey->slot->quad.box());
  return box;
}

void PortalSearch::AddVisited(std::vector<Point>& points) const {
  for (const Cluster& cluster : clusters_) {
    for (NodeId portal = 0; portal < cluster.survey->portal_count(); ++portal) {
      if (astar_.IsClosed(cluster.first + portal))
        points.push_back(cluster.survey->PortalAt(portal));
    }
  }
}

void PortalSearch::TraceNodes() {
  astar_.Trace(astar_.reached() == kGoal ? astar_.ParentOf(kGoal) : astar_.most_promising(),
               nodes_);
}

GraphView::Place PortalSearch::Across(NodeId node) {
  const TileCosts& from = *ClusterOf(node).survey;
  const std::size_t portal = node - ClusterOf(node).first;
  const Slot& slot = view_->Beyond(from.borders[from.portals[portal].border], plan_.level);
  const TileCosts& beyond = *clusters_[cluster_of_slot_.Get(slot)].survey;
  return {&beyond, GraphView::Twin(from, portal, beyond).value_or(0)};
}

void PortalSearch::AddClusters(Corridor& corridor) {
  TraceNodes();
  for (const NodeId node : nodes_) corridor.Add(*ClusterOf(node).survey->slot);
}

void PortalSearch::Trace(const EndpointConnection& start, RawPath& raw_path) {
  TraceNodes();
  raw_path.Clear();
  if (nodes_.empty()) return;
  for (const NodeId node : nodes_) {
    const Cluster& cluster = ClusterOf(node);
    Prefetch<4>(cluster.survey->next_sites.data());
    Prefetch<8>(cluster.survey->sites.data());
  }
  start.AppendWay(nodes_[0] - ClusterOf(nodes_[0]).first, raw_path.points);
  const auto pass = [&](NodeId node) {
    raw_path.PassPortal(ClusterOf(node).survey->slot->quad.center, astar_.CostOf(node));
  };
  const auto cross = [&](NodeId node) {
    const GraphView::Place place = Across(node);
    const TileCosts& tile = *place.survey;
    if (tile.borders[tile.portals[place.portal].border].link_end != nullptr)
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
